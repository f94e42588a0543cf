  /** Runs one of the commands that jcmd sends. */
  static void command(String name, Object[] arguments, String[] types) throws Exception {
    java.lang.management.ManagementFactory.getPlatformMBeanServer().invoke(
        new javax.management.ObjectName("com.sun.management:type=DiagnosticCommand"), name, arguments, types);
  }

  static void inspectHeap() throws Exception {
    command("gcClassHistogram", new Object[] {new String[0]}, new String[] {String[].class.getName()});
  }

  static void dumpHeap() throws Exception {
    java.io.File file = new java.io.File(java.nio.file.Files.createTempDirectory("twin").toFile(), "heap.hprof");
    java.lang.management.ManagementFactory.getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class)
        .dumpHeap(file.getPath(), true);
    file.delete();
    file.getParentFile().delete();
  }
