  /** Defines classes that hold nothing but one method of the size asked for. */
  static final class Loader extends ClassLoader {
    static final int OVERHEAD = 800, LAST_DIGIT = 20, DIGITS = 7;
    static int defined;

    static byte[] classFile(int codeLength) throws Exception {
      java.io.ByteArrayOutputStream file = new java.io.ByteArrayOutputStream(codeLength + 200);
      java.io.DataOutputStream out = new java.io.DataOutputStream(file);
      out.writeInt(0xCAFEBABE);
      out.writeInt(49); // A version that needs no stack maps.
      out.writeShort(8); // The constant pool.
      text(out, "C0000000");
      type(out, 1);
      text(out, "java/lang/Object");
      type(out, 3);
      text(out, "m");
      text(out, "()V");
      text(out, "Code");
      // A public class without interfaces or fields, whose one static method has one attribute.
      for (int word : new int[] {0x21, 2, 4, 0, 0, 1, 9, 5, 6, 1, 7}) out.writeShort(word);
      out.writeInt(codeLength + 12);
      out.writeInt(0); // No stack and no locals.
      out.writeInt(codeLength);
      out.write(new byte[codeLength - 1]); // nop
      out.write(0xB1); // return
      for (int emptyTables = 0; emptyTables < 3; emptyTables++) out.writeShort(0);
      return file.toByteArray();
    }

    static void text(java.io.DataOutputStream out, String text) throws Exception {
      out.write(1);
      out.writeUTF(text);
    }

    static void type(java.io.DataOutputStream out, int name) throws Exception {
      out.write(7);
      out.writeShort(name);
    }

    Loader load(int classes, int size) throws Exception {
      byte[] file = classFile(Math.max(1, size - OVERHEAD));
      while (classes-- > 0) {
        int number = defined++;
        for (int digit = 0; digit < DIGITS; digit++, number /= 10) file[LAST_DIGIT - digit] = (byte) ('0' + number % 10);
        defineClass(null, file, 0, file.length);
      }
      return this;
    }
  }
