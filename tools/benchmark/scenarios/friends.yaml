title: People who make and lose friends
flags: -Xms200m -Xmx200m
seed: 43
classes:
  Person: {name: ref, friends: ref}
  Tie: {other: ref, next: ref, since: long}
steps:
  - {cache: people, slots: 40000}
  - {new: Person, count: 40000, into: people}
  - repeat: 2500000
    steps:
      - {set: person, to: "people[random]"}
      - {new: Tie, as: tie}
      - {set: tie.other, to: "people[random]"}
      - {set: tie.next, to: person.friends}
      - {set: person.friends, to: tie}
      - {chance: 0.15, then: [{drop: tie.next}, {new: 8..30, as: person.name}]}
