package dev.davit.cli.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrelinkerTest {
  @Test
  void prelinkedCodeDoesWhatJavaWould(@TempDir Path folder) throws Exception {
    Path jar = folder.resolve("idioms.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Class<?> member : Idioms.class.getNestMembers()) {
        out.putNextEntry(new ZipEntry(pathOf(member)));
        out.write(bytesOf(member));
      }
    }

    PrelinkedJar.main(new String[] {jar.toString()});
    byte[] once = Files.readAllBytes(jar);
    PrelinkedJar.main(new String[] {jar.toString()});

    try (var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
      var idioms =
          (Callable<?>) loader.loadClass(Idioms.class.getName()).getConstructor().newInstance();
      assertThat(idioms.call()).isEqualTo(new Idioms().call());
    }
    assertThat(jar).as("a second pass changes nothing").hasBinaryContent(once);
  }

  @Test
  void onlyARecordsTextIsLeftToBeLinkedLate() throws IOException {
    List<byte[]> classes = new ArrayList<>();
    for (Class<?> member : Idioms.class.getNestMembers()) {
      classes.add(bytesOf(member));
    }

    Map<String, byte[]> files = Prelinker.prelink(classes);

    assertThat(
            files.values().stream()
                .flatMap(bytes -> ClassFile.of().parse(bytes).methods().stream())
                .flatMap(method -> method.code().stream())
                .flatMap(code -> code.elementStream())
                .filter(InvokeDynamicInstruction.class::isInstance)
                .map(step -> ((InvokeDynamicInstruction) step).name().stringValue())
                .filter(name -> !name.equals("makeConcatWithConstants")))
        .containsOnly("toString");
  }

  private static String pathOf(Class<?> type) {
    return type.getName().replace('.', '/') + ".class";
  }

  private static byte[] bytesOf(Class<?> type) throws IOException {
    try (InputStream in = type.getResourceAsStream("/" + pathOf(type))) {
      return in.readAllBytes();
    }
  }
}
