# sim/generate/catalogue.h describes the keys.
- name: allocation-stall
  about: a thread waits for memory that the cycle has not yet freed
  collectors: [zgc]
  workloads: [exhaustion]
  when: [rule zgc_allocation_stall]
  text: Allocation Stall (main)
- name: out-of-memory
  about: that wait fails
  collectors: [zgc]
  workloads: [exhaustion]
  when: [rule zgc_stall_failed]
  text: Out Of Memory (main)
