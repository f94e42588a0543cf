# sim/generate/catalogue.h describes the keys.
# Without NewRatio, CMS keeps the young generation of a large heap small, and a workload would not fill the old one.
- name: concurrent-mode-failure
  about: the old generation must be collected in a pause while a cycle is under way
  collectors: [cms]
  workloads: [surge, exhaustion]
  when: [rule cms_concurrent_mode_failure]
  text: {8: " (concurrent mode failure)", 11: Concurrent mode failure}
  shown_by: {11: gc=debug}
- name: concurrent-mode-interrupted
  about: System.gc() takes over from a cycle
  collectors: [cms]
  workloads: [explicit-gc]
  flags: -XX:NewRatio=2
  when: [rule cms_concurrent_mode_interrupted]
  text: {8: " (concurrent mode interrupted)", 11: Concurrent mode interrupted}
  shown_by: {11: gc=debug}
- name: concurrent-line-in-pause
  about: a concurrent phase ends in the middle of a young pause's line
  collectors: [cms]
  jdks: [8]
  workloads: [trickle]
  flags: -XX:CMSInitiatingOccupancyFraction=10 -XX:CMSAbortablePrecleanWaitMillis=5
  when: [rule cms_woke_in_scavenge]
  text: "[ParNew*[CMS-concurrent-abortable-preclean: "
- name: abort-preclean
  about: precleaning gives up waiting for eden to fill, and says so before the stamps
  collectors: [cms]
  workloads: [lull]
  flags: -XX:CMSInitiatingOccupancyFraction=10
  when: [rule cms_preclean_timed_out]
  text: " CMS: abort preclean due to time "
  shown_by: {11: gc=debug}
- name: abort-preclean-loops
  about: precleaning gives up after a number of passes
  collectors: [cms]
  workloads: [lull]
  flags: -XX:CMSInitiatingOccupancyFraction=10 -XX:CMSMaxAbortablePrecleanLoops=5
  when: [rule cms_preclean_looped_out]
  text: " CMS: abort preclean due to loops "
  shown_by: {11: gc=debug}
- name: scavenge-in-remark
  about: a young pause is nested in the remark, and easily counted twice
  collectors: [cms]
  workloads: [lull]
  flags: -XX:CMSInitiatingOccupancyFraction=10 -XX:+CMSScavengeBeforeRemark
  when: [pause cms_remark, inner young]
  text: {8: "[YG occupancy: *[GC (CMS Final Remark) ", 11: Pause Young (CMS Final Remark)}
- name: scavenge-declined
  collectors: [cms]
  jdks: [8]
  workloads: [surge, exhaustion]
  when: [rule promotion_is_safe.no, inner full]
  text: "[ParNew: *[CMS"
- name: incremental-cms
  about: the duty cycle stands before a pause's time
  collectors: [cms]
  jdks: [8]
  workloads: [trickle]
  flags: -XX:+CMSIncrementalMode
  when: [detail cms_duty_cycle_paced]
  text: " icms_dc="
