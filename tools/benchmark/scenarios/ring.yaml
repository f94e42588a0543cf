title: A ring that is walked and has nodes spliced in and out
flags: -Xms128m -Xmx128m
seed: 8
classes:
  Cell: {next: ref, load: ref}
steps:
  - {new: Cell, as: at}
  - {set: at.next, to: at}
  - repeat: 100000
    steps:
      - {new: Cell, as: cell}
      - {set: cell.next, to: at.next}
      - {set: at.next, to: cell}
  - repeat: 3000000
    steps:
      - {repeat: 5, steps: [{set: at, to: at.next}]}
      - {new: Cell, as: cell}
      - {new: 24, as: cell.load}
      - {set: cell.next, to: at.next.next}
      - {set: at.next, to: cell}
