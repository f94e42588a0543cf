title: Requests in scopes, with a rare report
flags: -Xms128m -Xmx128m
seed: 6
classes:
  Request: {headers: ref, body: ref, user: ref}
  User: {name: ref, last: ref}
  Node: {left: ref, right: ref}
steps:
  - {cache: users, slots: 20000}
  - {new: User, count: 20000, into: users}
  - repeat: 1000000
    steps:
      - scope:
          - {new: Request, as: request}
          - {list: headers}
          - {new: 20..60, count: 4, into: headers}
          - {set: request.headers, to: headers}
          - {new: 100..400, as: request.body}
          - {set: request.user, to: "users[random]"}
          - {chance: 0.05, then: [{set: request.user.last, to: request}]}
      - {chance: 0.0005, then: [{tree: Node, depth: 13, as: report}]}
