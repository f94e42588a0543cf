title: A doubly linked list with a moving window
flags: -Xms128m -Xmx128m
seed: 3
classes:
  Link: {before: ref, after: ref, value: ref}
steps:
  - {new: Link, as: first}
  - {set: last, to: first}
  - repeat: 2000000
    steps:
      - {new: Link, as: last.after}
      - {set: last.after.before, to: last}
      - {set: last, to: last.after}
      - {new: 10..90, as: last.value}
      - chance: 0.97
        then:
          - {set: gone, to: first}
          - {set: first, to: first.after}
          - drop: [first.before, gone.after]
