title:
  en: TestGC, which loads 10,000 records or clears its list, at random
  zh: TestGC：随机地加载一万条记录，或清空列表
about:
  en: >-
    Each record is a Properties with one entry. On JDK 8 it keeps 288 bytes and makes 232 of temporaries; from JDK 11
    on it keeps 344 and makes none. The classic program loops for ever, and a run of bad luck ends it with an
    OutOfMemoryError. This one stops after 60 rounds, unless --until lets it go on.
  zh: >-
    每条记录是只有一个条目的 Properties。在 JDK 8 上它占用 288 字节，另产生 232 字节临时对象；从 JDK 11 起占用 344
    字节，不产生临时对象。经典程序无限循环，运气不好时以 OutOfMemoryError 结束。这里运行 60 轮后停止，用 --until 可以继续运行。
flags: -Xms16m -Xmx16m
seed: 105
classes:
  Properties: {table: ref, count: int, threshold: int, loadFactor: float, modCount: int,
               keySet: ref, entrySet: ref, values: ref, defaults: ref}
  # From JDK 11 on, a Properties keeps its entries in a ConcurrentHashMap.
  ModernProperties: {map: ref, unusedTable: ref, count: int, threshold: int, loadFactor: float, modCount: int,
                     keySet: ref, entrySet: ref, values: ref, defaults: ref}
  ConcurrentHashMap: {bins: ref, nextTable: ref, baseCount: long, sizeCtl: int, transferIndex: int, cellsBusy: int,
                      counterCells: ref, keySet: ref, values: ref, entrySet: ref, keyView: ref, valueView: ref}
  Entry: {hash: int, key: ref, value: ref, next: ref}
  Text: {chars: ref, hash: int}
steps:
  - list: records
  - repeat: 60
    extendable: true
    steps:
      - chance: 0.5
        then:
          - clear: records
        else:
          - since-jdk: 11
            then:
              - repeat: 10000
                steps:
                  - {new: ModernProperties, as: record}
                  - {new: ConcurrentHashMap, as: record.map}
                  - {new: "Object[16]", as: record.map.bins}
                  - {new: Entry, as: entry}
                  - {new: Text, as: entry.key}
                  - {new: "byte[8]", as: entry.key.chars} # key_1234
                  - {new: Text, as: entry.value}
                  - {new: "byte[23]", as: entry.value.chars} # value_, the clock's milliseconds and 1234
                  - {set: "record.map.bins[3]", to: entry}
                  - {add: record, into: records}
            else:
              - repeat: 10000
                steps:
                  - {new: Properties, as: record}
                  - {new: "Object[11]", as: record.table}
                  - {new: 216} # The two StringBuilders and their arrays.
                  - {new: Entry, as: entry}
                  - {new: Text, as: entry.key}
                  - {new: "char[8]", as: entry.key.chars}
                  - {new: Text, as: entry.value}
                  - {new: "char[23]", as: entry.value.chars}
                  - {set: "record.table[3]", to: entry}
                  - {add: record, into: records}
          - drop: [record, entry]
      - print: "list size: ${records.size}"
      - sleep: 0ms..100ms
