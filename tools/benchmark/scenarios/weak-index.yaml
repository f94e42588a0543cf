title: An index of weak references to entries, of which a few are also held strongly
flags: -Xms128m -Xmx128m
seed: 29
classes:
  Entry: {key: ref, value: ref}
steps:
  - {cache: index, slots: 50000}
  - {cache: pinned, slots: 10000, evict: random}
  - repeat: 1500000
    steps:
      - {new: Entry, as: entry}
      - {new: "char[16]", as: entry.key}
      - {new: 100..300, as: entry.value}
      - {weak: entry, into: index}
      - {chance: 0.1, then: [{add: entry, into: pinned}]}
