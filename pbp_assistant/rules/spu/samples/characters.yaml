# Character sheets for Seapunk Unleashed. Edit them at any time: a change counts from then on.
# A sheet that is already a forum post needs no typing: pbp sheet import FILE
# To see what follows from these numbers: pbp sheet show

- name: Marea                 # what tags call the character; any unambiguous start will do
  player: Ana                 # the forum account, spelt as on the forum
  level: 0
  bcat: 1                     # Bono por Categoría
  essences:                   # what justifies Épica: [epica repetir, esencia 2]
    - Creció en un faro.
    - Nunca deja a nadie atrás.
  attributes: {FUE: 2, DIN: 4, INT: 3, VOL: 4, SUE: 4}      # all five, from 1 to 12
  domains: {DFIS: 3, DBAT: 2, DAMB: 4, DOCU: 2, DCON: 2, DTEC: 1, DSOC: 3, DREC: 1}
  powers: {Oleaje: 4}         # as many power domains as you like: [tirada VOL+Oleaje dif 15]
  combat:                     # the traits behind each parameter; a bare number overrides it
    attack: DIN+Oleaje
    impact: VOL+Oleaje
  effects:
    - {kind: unique_technique, name: Golpe de mar}
    - {kind: adaptable, to: [attack, defense]}

- name: Remache
  player: Beto
  level: 0
  bcat: 1
  attributes: {FUE: 5, DIN: 2, INT: 4, VOL: 3, SUE: 3}
  domains: {DFIS: 4, DBAT: 3, DAMB: 2, DOCU: 1, DCON: 3, DTEC: 5, DSOC: 2, DREC: 2}
  # With no 'combat:', Ataque is FUE+DBAT, Defensa DIN+DBAT+7, Impacto FUE+DFIS, and the Resistencias DFIS and VOL.
  effects:
    - {kind: specialty, name: Motores}
    - {kind: fortune}
    - {kind: resist_pain}

- name: Corsario              # with no player, the character is the GM's
  hidden: no                  # yes keeps its dice and figures from the players
  level: 1
  bcat: 2
  attributes: {FUE: 4, DIN: 3, INT: 2, VOL: 3, SUE: 2}
  domains: {DFIS: 3, DBAT: 3}
