title: A standing graph whose edges are rewired, with no allocation between rounds
flags: -Xms160m -Xmx160m
seed: 5
classes:
  Vertex: {left: ref, right: ref, data: ref}
steps:
  - {cache: vertices, slots: 60000}
  - {new: Vertex, count: 60000, into: vertices}
  - repeat: 200
    steps:
      - repeat: 10000
        steps:
          - {set: a, to: "vertices[random]"}
          - {set: a.left, to: "vertices[random]"}
          - {set: a.right, to: a.left}
      - repeat: 5000
        steps:
          - {new: 200, as: "vertices[random].data"}
