package dev.gatun.verify.bytecode;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.Attribute;
import java.lang.classfile.AttributeMapper;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The classes that a game can see. A type is named as by {@link Class#getTypeName}. */
public final class Classes {
  public static final String OBJECT = "java.lang.Object";

  private static final Pattern RENDER =
      Pattern.compile(
          "(dev\\.gatun\\.(frame|vulkan)|org\\.(lwjgl|joml)|java\\.awt|javax\\.(swing|imageio|sound)|javafx)\\..*");
  private static final Pattern JDK = Pattern.compile("(java|jdk|sun)\\..*|[^.]*\\[]");
  private static final Pattern ENGINE = Pattern.compile("dev\\.gatun\\.(?!examples\\.).*");

  private record Signature(String type, String name, MethodTypeDesc descriptor) {}

  private final ClassLoader loader;
  private final String gamePackage;
  private final Map<String, CodeOwner> codeOwners = new HashMap<>();
  private final Map<String, Optional<ClassModel>> models = new HashMap<>();
  private final Map<String, Set<String>> supertypes = new HashMap<>();
  private final Map<Signature, Optional<MethodModel>> resolved = new HashMap<>();

  public Classes(Class<?> game) {
    loader = Objects.requireNonNullElse(game.getClassLoader(), ClassLoader.getSystemClassLoader());
    gamePackage = game.getPackageName();
  }

  public static String name(ClassDesc type) {
    String descriptor = type.descriptorString();
    if (type.isArray()) {
      return name(type.componentType()) + "[]";
    }
    return type.isPrimitive()
        ? type.displayName()
        : descriptor.substring(1, descriptor.length() - 1).replace('/', '.');
  }

  public static String name(ClassEntry type) {
    return name(type.asSymbol());
  }

  public static String owner(MethodModel method) {
    return name(method.parent().orElseThrow().thisClass());
  }

  public static String owner(FieldModel field) {
    return name(field.parent().orElseThrow().thisClass());
  }

  /** A type's name as its source would give it, without the package. */
  public static String simple(String type) {
    return type.substring(type.lastIndexOf('.') + 1).replace('$', '.');
  }

  public static boolean isArray(String type) {
    return type.endsWith("[]");
  }

  /** The type of an array's elements. */
  public static String element(String array) {
    return array.substring(0, array.length() - 2);
  }

  public static String packageOf(String type) {
    return type.substring(0, Math.max(0, type.lastIndexOf('.')));
  }

  public boolean isGames(String type) {
    return codeOwner(type) == CodeOwner.GAME;
  }

  public boolean isGames(MethodModel method) {
    return isGames(owner(method));
  }

  public CodeOwner codeOwner(String type) {
    return codeOwners.computeIfAbsent(type, this::findCodeOwner);
  }

  private CodeOwner findCodeOwner(String type) {
    // A game is never trusted, whatever its package is called.
    if (packageOf(type).equals(gamePackage) && !isArray(type)) {
      return CodeOwner.GAME;
    } else if (RENDER.matcher(type).matches()) {
      return CodeOwner.RENDER;
    } else if (ENGINE.matcher(type).matches()) {
      return CodeOwner.ENGINE;
    }
    boolean jdk =
        isArray(type)
            || JDK.matcher(type).matches()
            || ClassLoader.getPlatformClassLoader().getResource(fileOf(type)) != null;
    return jdk ? CodeOwner.JDK : CodeOwner.GAME;
  }

  /** The class file, unless it is missing or unreadable. */
  public Optional<ClassModel> model(String type) {
    return models.computeIfAbsent(type, this::read);
  }

  private Optional<ClassModel> read(String type) {
    try (InputStream in = loader.getResourceAsStream(fileOf(type))) {
      return in == null ? Optional.empty() : Optional.of(ClassFile.of().parse(in.readAllBytes()));
    } catch (IOException | IllegalArgumentException unreadable) {
      return Optional.empty(); // Whatever calls it becomes a finding.
    }
  }

  private static String fileOf(String type) {
    return type.replace('.', '/') + ".class";
  }

  public boolean has(String type, AccessFlag flag) {
    return model(type).filter(model -> model.flags().has(flag)).isPresent();
  }

  public <A extends Attribute<A>> Optional<A> attribute(String type, AttributeMapper<A> kind) {
    return model(type).flatMap(model -> model.findAttribute(kind));
  }

  /** The direct subtypes of a sealed type, and none for any other. */
  public List<String> permitted(String type) {
    return attribute(type, Attributes.permittedSubclasses()).stream()
        .flatMap(attribute -> attribute.permittedSubclasses().stream())
        .map(Classes::name)
        .toList();
  }

  /** The type, then its superclasses in order, then all its interfaces. */
  public Set<String> supertypes(String type) {
    Set<String> known = supertypes.get(type);
    if (known == null) {
      Set<String> all = new LinkedHashSet<>(List.of(type));
      Optional<ClassModel> model = model(type);
      model.flatMap(ClassModel::superclass).ifPresent(up -> all.addAll(supertypes(name(up))));
      all.add(OBJECT);
      model.ifPresent(it -> it.interfaces().forEach(up -> all.addAll(supertypes(name(up)))));
      supertypes.put(type, all);
      return all;
    }
    return known;
  }

  public boolean isSubtype(String type, String of) {
    return (isArray(type) && isArray(of))
        ? isSubtype(element(type), element(of))
        : supertypes(type).contains(of);
  }

  /** The methods that a type declares. */
  public List<MethodModel> methods(String type) {
    return model(type).map(ClassModel::methods).orElse(List.of());
  }

  /** The methods of a type and of its supertypes, overridden ones included. */
  public Stream<MethodModel> allMethods(String type) {
    return supertypes(type).stream().flatMap(each -> methods(each).stream());
  }

  /** The method that a call on exactly this type reaches. */
  public Optional<MethodModel> method(String type, String name, MethodTypeDesc descriptor) {
    return resolved.computeIfAbsent(new Signature(type, name, descriptor), this::resolve);
  }

  private Optional<MethodModel> resolve(Signature wanted) {
    MethodModel best = null;
    for (String type : supertypes(wanted.type)) {
      for (MethodModel method : methods(type)) {
        if (method.methodName().equalsString(wanted.name)
            && method.methodType().isMethodType(wanted.descriptor)) {
          if (best == null && (type.equals(wanted.type) || !has(type, AccessFlag.INTERFACE))) {
            return Optional.of(method);
          } else if (best == null || isSubtype(type, owner(best))) {
            best = method;
          }
        }
      }
    }
    return Optional.ofNullable(best);
  }

  /** All the fields of a type, its own first. */
  public Stream<FieldModel> fields(String type) {
    return supertypes(type).stream()
        .flatMap(declaring -> model(declaring).stream())
        .flatMap(model -> model.fields().stream());
  }

  public Optional<FieldModel> field(String type, String name) {
    return fields(type).filter(field -> field.fieldName().equalsString(name)).findFirst();
  }
}
