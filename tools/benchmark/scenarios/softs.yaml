title: Soft references and finalizers
flags: -Xms128m -Xmx128m
seed: 5
classes:
  Image: {pixels: ref, meta: ref}
  Handle: {fd: int}
steps:
  - {cache: images, slots: 20000, evict: random}
  - repeat: 1000000
    steps:
      - {new: Image, as: image}
      - {new: "int[20..80]", as: image.pixels}
      - {soft: image, into: images}
      - {chance: 0.01, then: [{new: Handle, finalize: true}]}
