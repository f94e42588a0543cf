title: An editor that keeps its last snapshots
flags: -Xms160m -Xmx160m
seed: 41
classes:
  Snapshot: {lines: ref, cursor: ref}
  Cursor: {row: int, column: int}
steps:
  - {cache: history, slots: 1500}
  - {cache: text, slots: 4000}
  - {new: 20..120, count: 4000, into: text}
  - repeat: 400000
    steps:
      - {new: 20..120, as: "text[random]"}
      - {new: Snapshot, as: snapshot}
      - {new: Cursor, as: snapshot.cursor}
      - {new: "Object[12]", as: snapshot.lines}
      - {repeat: 12, steps: [{set: "snapshot.lines[random]", to: "text[random]"}]}
      - {add: snapshot, into: history}
