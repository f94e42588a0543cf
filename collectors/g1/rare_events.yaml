# sim/generate/catalogue.h describes the keys.
- name: to-space-exhausted
  about: no free region is left for survivors (an evacuation failure)
  collectors: [g1]
  workloads: [surge, exhaustion]
  when: [rule g1_evacuation_failed]
  text: {8: (to-space exhausted), 11: To-space exhausted, 21: (Evacuation Failure)}
- name: compaction-pause
  about: G1 falls back on a full collection after a failed allocation
  collectors: [g1]
  workloads: [exhaustion]
  when: [rule g1_full_collection_needed]
  text: {8: "[Full GC (Allocation Failure)", 11: "Pause Full (G1 ", 17: Pause Full (G1 Compaction Pause)}
- name: marking-aborted
  about: a full collection ends a marking cycle before its remark
  collectors: [g1]
  workloads: [exhaustion]
  when: [aborted g1_cycle]
  text: {8: "[GC concurrent-mark-abort]", 11: Concurrent Mark Abort}
- name: concurrent-line-in-pause
  collectors: [g1]
  jdks: [8]
  workloads: [large-query]
  when: [rule g1_waited_for_root_regions, pause young]
  text: "[GC pause *[GC concurrent-root-region-scan-end, "
- name: humongous-allocation
  about: a large array starts a marking cycle
  collectors: [g1]
  workloads: [uploads]
  when: [cause G1 Humongous Allocation]
  text: (G1 Humongous Allocation)
- name: undo-cycle
  about: the pause that starts a cycle frees enough to make it needless
  collectors: [g1]
  jdks: [17, 21]
  workloads: [uploads]
  when: [phase g1_undo_cycle]
  text: Concurrent Undo Cycle
- name: preventive-collection
  about: a young pause comes early, because its survivors might not fit later
  collectors: [g1]
  jdks: [17]
  workloads: [surge, exhaustion]
  when: [cause G1 Preventive Collection]
  text: (G1 Preventive Collection)
- name: periodic-collection
  about: an idle heap is collected
  collectors: [g1]
  jdks: [17, 21]
  workloads: [lull]
  flags: -XX:G1PeriodicGCInterval=5000
  when: [cause G1 Periodic Collection]
  text: (G1 Periodic Collection)
