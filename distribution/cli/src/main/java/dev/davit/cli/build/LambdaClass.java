package dev.davit.cli.build;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;
import static java.lang.classfile.ClassFile.ACC_VOLATILE;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.NestHostAttribute;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.LambdaMetafactory;
import java.util.List;

/** The class that {@link LambdaMetafactory#metafactory} would make for one call site. */
record LambdaClass(ClassDesc name, InvokeDynamicInstruction site) {
  private static final String FACTORY = "create$";
  private static final String CONSTANT = "INSTANCE";

  static boolean replaces(InvokeDynamicInstruction site) {
    return Bytecode.isLinkedBy(site, LambdaMetafactory.class, "metafactory");
  }

  static LambdaClass numbered(ClassDesc owner, int number, InvokeDynamicInstruction site) {
    return new LambdaClass(owner.nested("$Lambda" + number), site);
  }

  /** Turns the captured values on the stack into the function. */
  void obtain(CodeBuilder code) {
    code.invokestatic(name, FACTORY, site.typeSymbol());
  }

  byte[] build(ClassDesc nestHost) {
    return ClassFile.of()
        .build(
            name,
            out -> {
              out.withFlags(ACC_FINAL | ACC_SYNTHETIC)
                  .withInterfaceSymbols(function())
                  .with(NestHostAttribute.of(nestHost))
                  .withMethodBody(site.name().stringValue(), erased(), ACC_PUBLIC, this::forward);
              addCreation(out);
            });
  }

  private void addCreation(ClassBuilder out) {
    for (int i = 0; i < captured().size(); i++) {
      out.withField(field(i), captured().get(i), ACC_PRIVATE | ACC_FINAL);
    }
    out.withMethodBody(INIT_NAME, constructor(), ACC_PRIVATE, this::keepCaptured);
    if (captured().isEmpty()) {
      out.withField(CONSTANT, name, ACC_PRIVATE | ACC_STATIC | ACC_VOLATILE)
          .withMethodBody(FACTORY, site.typeSymbol(), ACC_STATIC, this::createOnce);
    } else {
      out.withMethodBody(FACTORY, site.typeSymbol(), ACC_STATIC, code -> create(code).areturn());
    }
  }

  /** Not in a class initialiser, since the interface's own may run first and ask for this one. */
  private void createOnce(CodeBuilder code) {
    code.getstatic(name, CONSTANT, name)
        .ifThen(Opcode.IFNULL, first -> create(first).putstatic(name, CONSTANT, name))
        .getstatic(name, CONSTANT, name)
        .areturn();
  }

  private CodeBuilder create(CodeBuilder code) {
    code.new_(name).dup();
    for (int i = 0; i < captured().size(); i++) {
      code.loadLocal(TypeKind.from(captured().get(i)), code.parameterSlot(i));
    }
    return code.invokespecial(name, INIT_NAME, constructor());
  }

  private void keepCaptured(CodeBuilder code) {
    code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void);
    for (int i = 0; i < captured().size(); i++) {
      ClassDesc type = captured().get(i);
      code.aload(0).loadLocal(TypeKind.from(type), code.parameterSlot(i));
      code.putfield(name, field(i), type);
    }
    code.return_();
  }

  private void forward(CodeBuilder code) {
    var target = (DirectMethodHandleDesc) site.bootstrapArgs().get(1);
    var declared = (MethodTypeDesc) site.bootstrapArgs().get(2);
    MethodTypeDesc taken = target.invocationType();
    if (target.kind() == DirectMethodHandleDesc.Kind.CONSTRUCTOR) {
      code.new_(target.owner()).dup();
    }
    for (int i = 0; i < captured().size(); i++) {
      code.aload(0).getfield(name, field(i), captured().get(i));
    }
    for (int i = 0; i < erased().parameterCount(); i++) {
      code.loadLocal(TypeKind.from(erased().parameterType(i)), code.parameterSlot(i));
      Bytecode.convert(code, erased().parameterType(i), declared.parameterType(i));
      Bytecode.convert(code, declared.parameterType(i), taken.parameterType(captured().size() + i));
    }
    Bytecode.call(code, target);
    if (!erased().returnType().equals(CD_void)) {
      Bytecode.convert(code, taken.returnType(), erased().returnType());
    }
    code.return_(TypeKind.from(erased().returnType()));
  }

  private static String field(int position) {
    return "captured" + position;
  }

  private List<ClassDesc> captured() {
    return site.typeSymbol().parameterList();
  }

  private ClassDesc function() {
    return site.typeSymbol().returnType();
  }

  private MethodTypeDesc constructor() {
    return site.typeSymbol().changeReturnType(CD_void);
  }

  /** The type of the interface's method. */
  private MethodTypeDesc erased() {
    return (MethodTypeDesc) site.bootstrapArgs().getFirst();
  }
}
