title: Eight threads share a table
flags: -Xms128m -Xmx128m
seed: 6
classes:
  Job: {input: ref, result: ref}
  Node: {left: ref, right: ref}
steps:
  - {cache: done, slots: 10000, evict: random}
  - threads: 8
    steps:
      - repeat: 100000
        steps:
          - {new: Job, as: job}
          - {new: 30..200, as: job.input}
          - {tree: Node, depth: 2, as: job.result}
          - {chance: 0.3, then: [{add: job, into: done}]}
  - join
