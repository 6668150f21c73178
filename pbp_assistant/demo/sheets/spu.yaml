- name: Salitre
  player: Nuria
  level: 0
  bcat: 1
  attributes: {FUE: 3, DIN: 5, INT: 3, VOL: 3, SUE: 3}
  domains: {DFIS: 3, DBAT: 4, DAMB: 4, DSOC: 2}
  combat:
    attack: DIN+DBAT

- name: Bitácora
  player: Óscar
  level: 0
  bcat: 1
  attributes: {FUE: 5, DIN: 2, INT: 4, VOL: 3, SUE: 3}
  domains: {DFIS: 4, DBAT: 3, DCON: 3, DTEC: 5}

- name: El Capitán Morena
  level: 0
  bcat: 1
  attributes: {FUE: 2, DIN: 2, INT: 4, VOL: 2, SUE: 2}
  domains: {DFIS: 1, DBAT: 2, DSOC: 4}
  combat:
    attack: 7
    impact: 7
