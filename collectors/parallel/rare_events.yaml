# sim/generate/catalogue.h describes the keys.
- name: promotion-failed
  collectors: [parallel]
  workloads: [stampede]
  when: [rule promotion_failed]
  text: {8: "--[PSYoungGen: ", 11: Promotion failed}
- name: serial-old
  about: Parallel compacts with one thread, and calls its old generation PSOldGen
  collectors: [parallel]
  jdks: [8, 11]
  workloads: [surge]
  flags: -XX:-UseParallelOldGC
  when: [pause full]
  text: "PSOldGen: "
