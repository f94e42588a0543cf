  static Object pick(Object array, java.util.Random random) {
    return ((Object[]) array)[random.nextInt(((Object[]) array).length)];
  }
