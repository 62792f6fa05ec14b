package dev.davit.cli.build;

import static java.lang.constant.ConstantDescs.CD_Character;
import static java.lang.constant.ConstantDescs.CD_Number;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_char;
import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.StackMapFrameInfo;
import java.lang.classfile.attribute.StackMapFrameInfo.ObjectVerificationTypeInfo;
import java.lang.classfile.attribute.StackMapFrameInfo.SimpleVerificationTypeInfo;
import java.lang.classfile.attribute.StackMapFrameInfo.VerificationTypeInfo;
import java.lang.classfile.attribute.StackMapTableAttribute;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.util.List;

/** The pieces that prelinked code is made of. */
final class Bytecode {
  private Bytecode() {}

  static boolean isLinkedBy(InvokeDynamicInstruction site, Class<?> owner, String method) {
    return site.bootstrapMethod().owner().equals(ClassDesc.of(owner.getName()))
        && site.bootstrapMethod().methodName().equals(method);
  }

  /** From within the target's nest, where even a private method takes a virtual call. */
  static void call(CodeBuilder code, DirectMethodHandleDesc target) {
    ClassDesc owner = target.owner();
    String name = target.methodName();
    MethodTypeDesc type = MethodTypeDesc.ofDescriptor(target.lookupDescriptor());
    switch (target.kind()) {
      case STATIC, INTERFACE_STATIC ->
          code.invokestatic(owner, name, type, target.isOwnerInterface());
      case VIRTUAL, SPECIAL -> code.invokevirtual(owner, name, type);
      case INTERFACE_VIRTUAL, INTERFACE_SPECIAL -> code.invokeinterface(owner, name, type);
      case CONSTRUCTOR -> code.invokespecial(owner, name, type);
      case GETTER, SETTER, STATIC_GETTER, STATIC_SETTER ->
          throw new IllegalArgumentException("not a method: " + target);
    }
  }

  /** Casts, boxes, unboxes or widens the value on the stack. */
  static void convert(CodeBuilder code, ClassDesc from, ClassDesc to) {
    if (from.equals(to)) {
      return;
    }
    if (from.isPrimitive() && to.isPrimitive()) {
      code.conversion(TypeKind.from(from), TypeKind.from(to));
    } else if (from.isPrimitive()) {
      code.invokestatic(boxOf(from), "valueOf", MethodTypeDesc.of(boxOf(from), from));
    } else if (to.isPrimitive()) {
      ClassDesc held = from.equals(CD_Character) ? CD_char : to;
      ClassDesc box = held.equals(CD_char) || held.equals(CD_boolean) ? boxOf(held) : CD_Number;
      code.checkcast(box).invokevirtual(box, held.displayName() + "Value", MethodTypeDesc.of(held));
      convert(code, held, to);
    } else if (!to.equals(CD_Object)) {
      code.checkcast(to);
    }
  }

  static ClassDesc boxOf(ClassDesc primitive) {
    Class<?> type = Class.forPrimitiveName(primitive.displayName());
    return ClassDesc.of(MethodType.methodType(type).wrap().returnType().getName());
  }

  /** For a static method of objects and ints that jumps only with an empty stack. */
  static void declareTargets(CodeBuilder code, MethodTypeDesc method, List<Label> targets) {
    List<VerificationTypeInfo> locals =
        method.parameterList().stream()
            .<VerificationTypeInfo>map(
                type ->
                    type.equals(CD_int)
                        ? SimpleVerificationTypeInfo.INTEGER
                        : ObjectVerificationTypeInfo.of(type))
            .toList();
    code.with(
        StackMapTableAttribute.of(
            targets.stream().map(at -> StackMapFrameInfo.of(at, locals, List.of())).toList()));
  }
}
