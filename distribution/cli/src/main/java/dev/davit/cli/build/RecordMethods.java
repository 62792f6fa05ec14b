package dev.davit.cli.build;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.runtime.ObjectMethods;
import java.util.List;

/** A record's {@code equals} and {@code hashCode}, as static methods that take the record. */
final class RecordMethods {
  private static final ClassDesc OBJECTS = ClassDesc.of("java.util.Objects");

  private RecordMethods() {}

  static boolean replace(InvokeDynamicInstruction site) {
    return Bytecode.isLinkedBy(site, ObjectMethods.class, "bootstrap")
        && !site.name().equalsString("toString");
  }

  static void write(CodeBuilder code, InvokeDynamicInstruction site) {
    List<DirectMethodHandleDesc> fields =
        site.bootstrapArgs().stream().skip(2).map(DirectMethodHandleDesc.class::cast).toList();
    if (site.name().equalsString("equals")) {
      compare(code, site.typeSymbol(), fields);
    } else {
      hash(code, fields);
    }
  }

  private static void compare(
      CodeBuilder code, MethodTypeDesc signature, List<DirectMethodHandleDesc> fields) {
    ClassDesc record = signature.parameterType(0);
    Label same = code.newLabel();
    Label different = code.newLabel();
    code.aload(0).aload(1).if_acmpeq(same).aload(1).instanceOf(record).ifeq(different);
    for (DirectMethodHandleDesc field : fields) {
      ClassDesc type = field.invocationType().returnType();
      code.aload(0).getfield(record, field.methodName(), type);
      code.aload(1).checkcast(record).getfield(record, field.methodName(), type);
      if (type.isPrimitive()) {
        code.invokestatic(Bytecode.boxOf(type), "compare", MethodTypeDesc.of(CD_int, type, type));
        code.ifne(different);
      } else {
        code.invokestatic(OBJECTS, "equals", MethodTypeDesc.of(CD_boolean, CD_Object, CD_Object));
        code.ifeq(different);
      }
    }
    code.labelBinding(same).iconst_1().ireturn().labelBinding(different).iconst_0().ireturn();
    Bytecode.declareTargets(code, signature, List.of(same, different));
  }

  private static void hash(CodeBuilder code, List<DirectMethodHandleDesc> fields) {
    code.iconst_0();
    for (DirectMethodHandleDesc field : fields) {
      ClassDesc type = field.invocationType().returnType();
      code.bipush(31).imul().aload(0).getfield(field.owner(), field.methodName(), type);
      if (type.isPrimitive()) {
        code.invokestatic(Bytecode.boxOf(type), "hashCode", MethodTypeDesc.of(CD_int, type));
      } else {
        code.invokestatic(OBJECTS, "hashCode", MethodTypeDesc.of(CD_int, CD_Object));
      }
      code.iadd();
    }
    code.ireturn();
  }
}
