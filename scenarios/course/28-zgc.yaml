title:
  en: ZGC moves objects while the program runs
  zh: ZGC 在程序运行的同时移动对象
about:
  en: >-
    Its three pauses are short however large the heap is. A load barrier mends each stale reference as it is read; see
    --break load.
  zh: 不论堆多大，它的三次停顿都很短。读屏障在读取时修正过期的引用；可以试试 --break load。
jdk: 21
flags: -Xms32m -Xmx32m -XX:+UseZGC
classes:
  Node: {next: ref, data: ref}
steps:
  - {new: Node, as: holder}
  - {new: 200K, as: holder.data}
  - list: kept
  - repeat: 4
    steps:
      - {new: 200K, into: kept}
      - {new: 200K, count: 9}
  - say:
      en: Each 2 MB page holds little that is alive. A cycle copies that to a new page, and frees the old ones.
      zh: 每个 2 MB 的页里存活对象都很少。一个周期把它们复制到新页，再释放旧页。
  - gc
  - say:
      en: holder.data still has the array's old address. The load barrier looks up the new one, and writes it back.
      zh: holder.data 里还是数组的旧地址。读屏障查出新地址，并把它写回去。
  - {set: data, to: holder.data}
  - {check: data, is: alive}
