title:
  en: A finalizer can save its object, once
  zh: finalize 能救对象一次，但只有一次
about:
  en: An object with a finalize method outlives the collection that finds it dead.
  zh: 有 finalize 方法的对象，会活过发现它已死的那次回收。
flags: -Xms20m -Xmx20m -Xmn10m -XX:SurvivorRatio=8 -XX:+UseSerialGC
classes:
  Survivor: {data: ref}
steps:
  - {new: Survivor, as: hook, finalize: true, rescue: hook}
  - {new: 1M, as: hook.data}
  - drop: hook
  - gc
  - sleep: 500ms
  - say:
      en: The collector kept it for its finalize method, which stored it in hook again.
      zh: 收集器为了执行 finalize 方法保留了它，而该方法又把它存回了 hook。
  - {check: hook, is: alive}
  - drop: hook
  - gc
  - sleep: 500ms
  - say:
      en: The JVM calls finalize only once.
      zh: JVM 对一个对象只调用一次 finalize。
  - {check: hook, is: gone}
