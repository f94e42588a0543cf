title: A standing graph whose nodes and edges are replaced at random
flags: -Xms200m -Xmx200m
seed: 13
classes:
  Vertex: {edge: ref, data: ref, weight: long}
steps:
  - {cache: vertices, slots: 150000}
  - {new: Vertex, count: 150000, into: vertices}
  - repeat: 1500000
    steps:
      - {set: source, to: "vertices[random]"}
      - {new: 16..200, as: source.data}
      - {new: Vertex, as: fresh}
      - {set: fresh.edge, to: "vertices[random]"}
      - {chance: 0.1, then: [{set: source.edge, to: fresh}]}
