# Comunidad Umbría. Reconstructed from what third-party clients expect: it has not met the live site.
# The request that posts is unknown, so there is no reply section and replies go by relay.
markup: html
receipt_size: 3pt
own_tags_in_quotes: yes

addresses:
  patterns: 'partida/(?P<thread>[^/?]+/[^/?]+)'
  first: 'partida/{thread}?__Pg=1'

page:
  next: 'ul.paginador a[title="Página siguiente"]'

post:
  each: 'div.mensaje[id^=msj]'
  author: 'div.pj'
  date: 'div.fecha'
  body: 'div.texto'
  notes: 'div.notas'
  ignore: 'div.notas > h3:first-child, div.tiradas, .destinatarios'
  private: '(?i)s[óo]lo para el director'

login:
  url: /
  username: ACCESO
  password: CLAVE

waits:
  request: 1.5s
