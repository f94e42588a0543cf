title: Result sets of rows, each a list of cells
flags: -Xms160m -Xmx160m
seed: 8
classes:
  Cell: {text: ref, type: int}
steps:
  - {cache: results, slots: 40}
  - repeat: 1500
    steps:
      - list: rows
      - repeat: 200
        steps:
          - list: row
          - repeat: 8
            steps:
              - {new: Cell, as: cell}
              - {new: 4..40, as: cell.text}
              - {add: cell, into: row}
          - {add: row, into: rows}
      - {add: rows, into: results}
      - {print: "${rows.size}"}
