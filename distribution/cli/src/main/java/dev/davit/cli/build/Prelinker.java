package dev.davit.cli.build;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.MethodBuilder;
import java.lang.classfile.MethodElement;
import java.lang.classfile.attribute.NestHostAttribute;
import java.lang.classfile.attribute.NestMembersAttribute;
import java.lang.classfile.attribute.RuntimeInvisibleTypeAnnotationsAttribute;
import java.lang.classfile.attribute.RuntimeVisibleTypeAnnotationsAttribute;
import java.lang.classfile.attribute.StackMapTableAttribute;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Gives lambdas, records and type switches ordinary code. Java would generate it at their first
 * use, and cannot archive that for a bundle's classes. Whatever else is linked late stays so.
 */
final class Prelinker {
  /** Working out stack maps needs every class that a method names, so they are copied instead. */
  private static final ClassFile FORMAT = ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS);

  private static final int HELPER =
      ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC | ClassFile.ACC_SYNTHETIC;

  private record Helper(String name, MethodTypeDesc type, Consumer<CodeBuilder> body) {}

  private final ClassModel original;
  private final ClassDesc self;
  private final List<Helper> helpers = new ArrayList<>();
  private final List<LambdaClass> lambdas = new ArrayList<>();

  private Prelinker(ClassModel original) {
    this.original = original;
    this.self = original.thisClass().asSymbol();
  }

  /** Takes classes together with all that are nested in them, and gives files by their paths. */
  static Map<String, byte[]> prelink(Collection<byte[]> classes) {
    Map<String, byte[]> files = new LinkedHashMap<>();
    Map<ClassDesc, List<ClassDesc>> newMembers = new LinkedHashMap<>();
    for (byte[] bytes : classes) {
      Prelinker one = new Prelinker(FORMAT.parse(bytes));
      files.put(pathOf(one.self), one.rewrite());
      for (LambdaClass lambda : one.lambdas) {
        files.put(pathOf(lambda.name()), lambda.build(one.nestHost()));
        newMembers.computeIfAbsent(one.nestHost(), _ -> new ArrayList<>()).add(lambda.name());
      }
    }
    newMembers.forEach(
        (host, members) -> files.computeIfPresent(pathOf(host), (_, old) -> admit(old, members)));
    return files;
  }

  private static String pathOf(ClassDesc type) {
    String descriptor = type.descriptorString();
    return descriptor.substring(1, descriptor.length() - 1) + ".class";
  }

  private ClassDesc nestHost() {
    return original
        .findAttribute(Attributes.nestHost())
        .map(NestHostAttribute::nestHost)
        .map(ClassEntry::asSymbol)
        .orElse(self);
  }

  /** A lambda's body is a private method, which only the members of the nest may call. */
  private static byte[] admit(byte[] host, List<ClassDesc> newMembers) {
    ClassModel model = FORMAT.parse(host);
    List<ClassDesc> members = new ArrayList<>(newMembers);
    model
        .findAttribute(Attributes.nestMembers())
        .ifPresent(old -> old.nestMembers().forEach(member -> members.add(member.asSymbol())));
    return FORMAT.transformClass(
        model,
        ClassTransform.dropping(NestMembersAttribute.class::isInstance)
            .andThen(
                ClassTransform.endHandler(
                    out -> out.with(NestMembersAttribute.ofSymbols(members)))));
  }

  private byte[] rewrite() {
    return FORMAT.transformClass(
        original,
        ClassTransform.transformingMethods(this::copy)
            .andThen(
                ClassTransform.endHandler(
                    out ->
                        helpers.forEach(
                            it -> out.withMethodBody(it.name(), it.type(), HELPER, it.body())))));
  }

  private void copy(MethodBuilder method, MethodElement part) {
    if (part instanceof CodeModel code) {
      method.withCode(
          out -> {
            code.forEach(step -> copy(out, step));
            code.findAttribute(Attributes.stackMapTable())
                .ifPresent(frames -> out.with(StackMapTableAttribute.of(frames.entries())));
          });
    } else {
      method.with(part);
    }
  }

  private void copy(CodeBuilder out, CodeElement step) {
    if (step instanceof RuntimeVisibleTypeAnnotationsAttribute
        || step instanceof RuntimeInvisibleTypeAnnotationsAttribute) {
      return; // Their offsets would be stale, and reflection does not show those inside code.
    }
    if (!(step instanceof InvokeDynamicInstruction site)) {
      out.with(step);
    } else if (LambdaClass.replaces(site)) {
      LambdaClass lambda = LambdaClass.numbered(self, lambdas.size(), site);
      lambdas.add(lambda);
      lambda.obtain(out);
    } else if (RecordMethods.replace(site)) {
      callHelper(out, site, code -> RecordMethods.write(code, site));
    } else if (TypeSwitch.replaces(site)) {
      callHelper(out, site, code -> TypeSwitch.write(code, site));
    } else {
      out.with(step);
    }
  }

  private void callHelper(
      CodeBuilder out, InvokeDynamicInstruction site, Consumer<CodeBuilder> body) {
    Helper helper = new Helper(site.name() + "$" + helpers.size(), site.typeSymbol(), body);
    helpers.add(helper);
    out.invokestatic(
        self, helper.name(), helper.type(), original.flags().has(AccessFlag.INTERFACE));
  }
}
