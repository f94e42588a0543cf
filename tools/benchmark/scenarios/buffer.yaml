title: A buffer list that is filled and cleared
flags: -Xms96m -Xmx96m
seed: 9
classes:
  Event: {source: ref, body: ref, time: long}
steps:
  - list: buffer
  - {new: Event, as: origin}
  - repeat: 4000
    steps:
      - repeat: 1000
        steps:
          - {new: Event, as: event}
          - {new: "char[10..50]", as: event.body}
          - {set: event.source, to: origin}
          - {add: event, into: buffer}
      - clear: buffer
