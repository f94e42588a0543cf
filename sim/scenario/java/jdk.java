  static final int JDK = Integer.parseInt(System.getProperty("java.specification.version").replace("1.8", "8"));
