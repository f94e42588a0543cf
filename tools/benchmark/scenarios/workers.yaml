title: Four threads that build messages and queue some of them
flags: -Xms256m -Xmx256m
seed: 19
classes:
  Message: {header: ref, body: ref, sent: long}
  Header: {name: ref, next: ref}
steps:
  - threads: 4
    steps:
      - {cache: outbox, slots: 15000}
      - repeat: 300000
        steps:
          - {new: Message, as: message}
          - {new: Header, as: message.header}
          - {new: "char[12]", as: message.header.name}
          - {new: 100..500, as: message.body}
          - {chance: 0.5, then: [{add: message, into: outbox}]}
  - join
