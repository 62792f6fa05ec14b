package dev.davit.cli.build;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.runtime.SwitchBootstraps;
import java.util.ArrayList;
import java.util.List;

/**
 * What {@link SwitchBootstraps#typeSwitch} answers if every case is a class: given a value and a
 * position, the first case from there on that fits, or -1 for null.
 */
final class TypeSwitch {
  private TypeSwitch() {}

  static boolean replaces(InvokeDynamicInstruction site) {
    return Bytecode.isLinkedBy(site, SwitchBootstraps.class, "typeSwitch")
        && site.bootstrapArgs().stream()
            .allMatch(label -> label instanceof ClassDesc type && !type.isPrimitive());
  }

  static void write(CodeBuilder code, InvokeDynamicInstruction site) {
    List<Label> cases = new ArrayList<>(List.of(code.newLabel()));
    code.aload(0).ifnonnull(cases.getFirst()).iconst_m1().ireturn();
    int count = site.bootstrapArgs().size();
    for (int i = 0; i < count; i++) {
      Label next = code.newLabel();
      code.labelBinding(cases.getLast()).iload(1).loadConstant(i).if_icmpgt(next);
      code.aload(0).instanceOf((ClassDesc) site.bootstrapArgs().get(i)).ifeq(next);
      code.loadConstant(i).ireturn();
      cases.add(next);
    }
    code.labelBinding(cases.getLast()).loadConstant(count).ireturn();
    Bytecode.declareTargets(code, site.typeSymbol(), cases);
  }
}
