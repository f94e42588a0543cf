title: Pages of three hundred lines, kept in turn
flags: -Xms160m -Xmx160m
seed: 2
classes:
  Line: {text: ref, number: int}
  Page: {lines: ref}
steps:
  - {cache: pages, slots: 100}
  - repeat: 12000
    steps:
      - list: lines
      - repeat: 300
        steps:
          - {new: Line, as: line}
          - {new: 20..100, as: line.text}
          - {add: line, into: lines}
      - {new: Page, as: page}
      - {set: page.lines, to: lines}
      - {add: page, into: pages}
