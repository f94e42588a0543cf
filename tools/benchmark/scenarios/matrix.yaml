title: Tables of boxed cells, filled by index
flags: -Xms128m -Xmx128m
seed: 4
classes:
  Box: {value: long}
  Table: {cells: ref, name: ref}
steps:
  - {cache: tables, slots: 300}
  - repeat: 20000
    steps:
      - {new: Table, as: table}
      - {new: "Object[200]", as: table.cells}
      - {new: Box, count: 150, as: "table.cells[random]"}
      - {set: "table.cells[0]", to: "table.cells[7]"}
      - {add: table, into: tables}
