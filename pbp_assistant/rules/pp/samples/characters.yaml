# Sheets for Prowlers & Paragons: a list, one character after each dash.
# Edit this file at any time. Wounds and spent Audacia carry over to the new sheet.

- name: Cometa
  player: Ana                 # the forum account, as the forum spells it; without one, the GM plays the character
  kind: hero                  # hero, villain, foe, extra or minions
  traits:                     # the six abilities, in Spanish or English (2 if left out), and any talents
    Agilidad: 7
    Fuerza: 3
    Dureza: 4
    Voluntad: 6
    Intelecto: 4
    Percepción: 5
    Ciencia: 6
  powers:
    Plasma: {rank: 10, attack: physical}    # attack: physical or mental
    Vuelo: {rank: 9, travel: yes}
    Estela: {rank: 8, defense: active}      # defense: active, passive or mental
  # Salud, Iniciativa and Audacia are worked out from the above. To set them yourself:
  # health: 8
  # initiative: 12
  # resolve: 3

- name: Roble
  player: Beto
  kind: hero
  traits: {Agilidad: 3, Fuerza: 11, Dureza: 10, Voluntad: 5, Intelecto: 2, Percepción: 3}
  powers:
    Luchador Vehemente: {rank: 1, sweeps: yes}   # one minion falls per net success, not per two
  bonus_resolve: 1            # starting Audacia from flaws

- name: Ogro
  kind: villain
  hidden: no                  # yes keeps its dice and figures from the players, until [revelar Ogro]
  traits: {Agilidad: 4, Fuerza: 10, Dureza: 8, Voluntad: 5, Intelecto: 2, Percepción: 4}
  powers:
    Coraza: {rank: 7, defense: passive}
    Rugido: {rank: 6, attack: mental, effect: pánico}   # an effect that lasts some pages, instead of damage

# Six minions hit no harder than one, unless the campaign's rules say minion_bonus: yes.
- name: Trasgos
  kind: minions
  threat: 4                   # what they roll for everything
  count: 5                    # 1 to 6
