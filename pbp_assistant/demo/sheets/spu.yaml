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

- name: Capitán Morena
  level: 1
  bcat: 1
  attributes: {FUE: 4, DIN: 3, INT: 3, VOL: 3, SUE: 2}
  domains: {DFIS: 3, DBAT: 3}
