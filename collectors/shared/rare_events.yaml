# Rare events that several collectors have. sim/generate/catalogue.h describes the keys.
- name: promotion-failed
  about: a scavenge finds no room in the old generation for a survivor
  collectors: [cms, serial, parnew]
  workloads: [stampede]
  flags: -XX:NewRatio=2
  when: [rule promotion_failed]
  text: {8: (promotion failed), 11: Promotion failed}
- name: promotion-failure-size
  about: the size of the object that could not be promoted stands inside the pause's line
  collectors: [cms, serial, parnew]
  jdks: [8]
  workloads: [stampede]
  flags: -XX:NewRatio=2 -XX:+PrintPromotionFailure
  when: [rule promotion_failed]
  text: "promotion failure size = "
- name: scavenge-declined
  about: promotion looks unsafe, so the old collection sits in a line that opens as a young one
  collectors: [serial, parnew]
  jdks: [8]
  workloads: [surge, exhaustion]
  when: [rule promotion_is_safe.no, inner full]
  text: "New: *[Tenured: "
- name: nested-pauses
  about: a young pause encloses a full one, and ends last with the lower id
  collectors: [serial, cms]
  jdks: [11]
  workloads: [surge, exhaustion]
  when: [inner full]
  text: Pause Full (Allocation Failure)
- name: gc-locker
  about: a collection waits for a JNI critical section
  collectors: [parallel, serial, parnew, cms, g1]
  workloads: [native-calls]
  when: [cause GCLocker Initiated GC]
  text: (GCLocker Initiated GC)
- name: gc-locker-escalation
  about: that collection cannot scavenge, and a line without stamps precedes a full one
  collectors: [serial, parnew, cms]
  jdks: [8]
  workloads: [native-surge]
  flags: -XX:NewRatio=2
  when: [rule gc_locker_scavenge_failed]
  text: "GC locker: Trying a full collection because scavenge failed"
- name: system-gc
  about: the program calls System.gc()
  collectors: [parallel, serial, parnew, cms, g1, zgc]
  workloads: [explicit-gc]
  when: [cause System.gc()]
  text: (System.gc())
- name: heap-inspection
  about: a tool asks for a histogram of the live objects
  collectors: [parallel, serial, parnew, cms, g1]
  workloads: [operator]
  when: [cause Heap Inspection Initiated GC]
  text: (Heap Inspection Initiated GC)
- name: heap-dump
  about: a tool asks for a dump of the live objects
  collectors: [parallel, serial, parnew, cms, g1]
  workloads: [operator]
  when: [cause Heap Dump Initiated GC]
  text: (Heap Dump Initiated GC)
- name: diagnostic-command
  about: jcmd GC.run asks for a collection
  collectors: [g1, serial, parallel, cms, zgc]
  jdks: [11, 17, 21]
  workloads: [operator]
  when: [cause Diagnostic Command]
  text: (Diagnostic Command)
- name: metadata-threshold
  about: Metaspace reaches its high-water mark
  collectors: [parallel, serial, parnew, cms, g1, zgc]
  workloads: [redeployment]
  flags: -XX:MaxMetaspaceSize=48m
  when: [cause Metadata GC Threshold]
  text: (Metadata GC Threshold)
- name: last-ditch
  about: Metaspace is still full after a collection, so another clears soft references
  collectors: [parallel, serial, parnew, cms, g1]
  jdks: [8]
  workloads: [redeployment]
  flags: -XX:MaxMetaspaceSize=48m
  when: [cause Last ditch collection]
  text: (Last ditch collection)
- name: metadata-clear-soft-references
  about: the later name of last-ditch
  collectors: [g1, serial, parallel, cms, zgc]
  jdks: [11, 17, 21]
  workloads: [redeployment]
  flags: -XX:MaxMetaspaceSize=48m
  when: [cause Metadata GC Clear Soft References]
  text: (Metadata GC Clear Soft References)
