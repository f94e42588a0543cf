title: A parser whose tokens live for one file, and whose trees for a few
flags: -Xms128m -Xmx128m
seed: 47
classes:
  Token: {text: ref, kind: int}
  Syntax: {first: ref, second: ref, token: ref}
steps:
  - {cache: files, slots: 40}
  - repeat: 2500
    steps:
      - scope:
          - list: tokens
          - repeat: 800
            steps:
              - {new: Token, as: token}
              - {new: 2..14, as: token.text}
              - {add: token, into: tokens}
          - {new: Syntax, as: top}
          - repeat: 400
            steps:
              - {new: Syntax, as: node}
              - {set: node.token, to: "tokens[random]"}
              - {set: node.first, to: top}
              - {set: top, to: node}
          - {add: top, into: files}
