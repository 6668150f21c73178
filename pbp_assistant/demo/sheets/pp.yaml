- name: Libélula
  player: Nuria
  kind: hero
  traits: {Agilidad: 7, Fuerza: 2, Dureza: 3, Voluntad: 5, Percepción: 4, Intelecto: 3}
  powers:
    Zumbido: {rank: 8, attack: physical}
  health: 7
  resolve: 3

- name: Adoquín
  player: Óscar
  kind: hero
  traits: {Agilidad: 3, Fuerza: 8, Dureza: 7, Voluntad: 4, Percepción: 3, Intelecto: 2}
  resolve: 2

- name: Madame Óxido
  kind: villain
  traits: {Agilidad: 4, Fuerza: 3, Dureza: 5, Voluntad: 6, Percepción: 3, Intelecto: 5}
  powers:
    Herrumbre: {rank: 7, attack: physical}
  health: 8

- name: Autómatas
  kind: minions
  threat: 3
  count: 3
