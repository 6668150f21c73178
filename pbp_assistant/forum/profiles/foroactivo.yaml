# Foroactivo (Forumotion, Forumactif) with its six base themes: phpBB2, phpBB3, PunBB, Invision, ModernBB, AwesomeBB.
# Written from its published templates and from saved pages: it has not met a live board.
markup: bbcode
max_bytes: 20000  # a guess
small_size: 11  # pixels
spoiler: '[spoiler]{text}[/spoiler]'

addresses:
  patterns:
    - 't(?P<thread>\d+)(p(?P<offset>\d+))?-[^/?]*\?'
    - 'viewtopic(\.forum)?\?(.*&)?t=(?P<thread>\d+)'
    - 'viewtopic(\.forum)?\?(.*&)?p=(?P<post>\d+)'
  first: 't{thread}-'

page:
  link: 'link[rel=canonical]'
  # Each theme's error box, then its page of information, unless that links to the post which it has just stored.
  notice: >-
    #preview p.center, .errorwrap p, .block-error, .main-head:empty + .main-content > p.center,
    :is(
      .panel h1.page-title + p, p.message, .box-content > .msg,
      table.forumline td[align=center] > span.gen:only-child,
      #wrap > .block > .block-header + .block-content
    ):not(:has(a[href*="/viewtopic"]))
  captcha: '#funcaptcha'

post:
  each: '[class*="post--"]:is(.post, .post-wrap, [id^=p])'  # in phpBB2, a second row repeats the class
  skip: '.post--0'  # an advert
  id: {attribute: class, pattern: '\bpost--(\d+)'}
  author: '.postprofile-name, .post-author-name, .username, span.name > strong, .popmenubutton, .postprofile dt > strong'
  author_id: '/u(\d+)$'
  account:
    - {element: '.postprofile-avatar', attribute: data-id, pattern: '^(\d+)$'}
    - {element: 'p.author a', attribute: href, pattern: '/u(\d+)$'}
  date: '.topic-date, .post-date, p.author, .posthead h2'
  body: >-
    .content > div, .post-content, tr.post .postbody > div,
    .entry-content > div:not(.vote) > div, .post-entry > div:not(.vote, .entry-content)
  ignore: 'blockquote cite, .codebox > dt, .spoiler_closed, .post-signature, .signature_div, .attachbox'
  quote: 'dl.codebox:not(.spoiler, .hidecode)'

login:
  url: login
  username: username
  password: password
  fields: {autologin: 'on'}
  logged_in_pattern: '_userdata\["session_logged_in"\]\s*=\s*1'

reply:
  url: 'post?t={thread}&mode=reply'
  text: message
  fields: {post: Enviar, disable_smilies: 'on', disable_html: 'on'}
  omit: [disable_bbcode, post_dice_0, nb_rolls_0]

waits:
  flood: 10s  # a guess: each board sets its own
