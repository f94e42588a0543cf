title: A hash table with chains, rebuilt now and then
flags: -Xms192m -Xmx192m
seed: 7
classes:
  Entry: {key: ref, value: ref, next: ref, hash: int}
  Bucket: {first: ref}
steps:
  - repeat: 12
    steps:
      - {cache: table, slots: 32768}
      - {new: Bucket, count: 32768, into: table}
      - repeat: 150000
        steps:
          - {set: bucket, to: "table[random]"}
          - {new: Entry, as: entry}
          - {new: 8..24, as: entry.key}
          - {new: "long[2]", as: entry.value}
          - {set: entry.next, to: bucket.first}
          - {set: bucket.first, to: entry}
