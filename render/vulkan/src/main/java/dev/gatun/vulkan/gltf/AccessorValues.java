package dev.gatun.vulkan.gltf;

import static dev.gatun.vulkan.gltf.GltfFile.at;
import static dev.gatun.vulkan.gltf.GltfFile.require;

import de.javagl.jgltf.impl.v2.Accessor;
import de.javagl.jgltf.impl.v2.AccessorSparse;
import de.javagl.jgltf.impl.v2.AccessorSparseIndices;
import de.javagl.jgltf.impl.v2.AccessorSparseValues;
import de.javagl.jgltf.model.AccessorByteData;
import de.javagl.jgltf.model.AccessorData;
import de.javagl.jgltf.model.AccessorDatas;
import de.javagl.jgltf.model.AccessorFloatData;
import de.javagl.jgltf.model.AccessorIntData;
import de.javagl.jgltf.model.AccessorShortData;
import de.javagl.jgltf.model.ElementType;
import de.javagl.jgltf.model.GltfConstants;
import de.javagl.jgltf.model.Optionals;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The numbers of one accessor, whether it is interleaved, quantised or sparse. */
final class AccessorValues {
  final int count;

  private final GltfFile file;
  private final String name;
  private final @Nullable AccessorData dense;
  private final @Nullable AccessorData replacements;
  private final int[] replaced;

  /** The whole number that stands for 1, or 0 if the numbers are not normalised. */
  private final double one;

  /** {@code types} are the element types that its user can take. */
  AccessorValues(GltfFile file, @Nullable Integer number, String... types) {
    this.file = file;
    file.countWork(GltfFile.OBJECT_WORK / 16);
    name = "accessor " + number;
    Accessor accessor = at(file.document.getAccessors(), number, "accessor");
    require(
        Arrays.asList(types).contains(accessor.getType()),
        "%s is a %s, where one of %s is needed",
        name,
        accessor.getType(),
        List.of(types));
    ElementType type = ElementType.valueOf(accessor.getType());
    int componentType = Optionals.of(accessor.getComponentType(), 0);
    count = Optionals.of(accessor.getCount(), -1);
    require(count >= 0, "%s has no count", name);
    dense =
        accessor.getBufferView() == null
            ? null
            : data(accessor.getBufferView(), accessor.getByteOffset(), componentType, type, count);
    one = Boolean.TRUE.equals(accessor.isNormalized()) ? largest(componentType) : 0;
    AccessorSparse sparse = accessor.getSparse();
    replaced = sparse == null ? new int[0] : replacedElements(sparse);
    AccessorSparseValues values = sparse == null ? null : sparse.getValues();
    require(sparse == null || values != null, "%s has no sparse values", name);
    replacements =
        values == null
            ? null
            : data(
                values.getBufferView(),
                values.getByteOffset(),
                componentType,
                type,
                replaced.length);
  }

  private int[] replacedElements(AccessorSparse sparse) {
    AccessorSparseIndices indices = sparse.getIndices();
    require(indices != null && sparse.getCount() != null, "%s has no sparse indices", name);
    AccessorData data =
        data(
            indices.getBufferView(),
            indices.getByteOffset(),
            Optionals.of(indices.getComponentType(), 0),
            ElementType.SCALAR,
            sparse.getCount());
    file.countWork(sparse.getCount());
    int[] elements = new int[sparse.getCount()];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = (int) raw(data, i, 0);
      if (elements[i] >= count || elements[i] <= (i == 0 ? -1 : elements[i - 1])) {
        throw GltfFile.damaged("the sparse indices of %s do not rise within its count", name);
      }
    }
    return elements;
  }

  private AccessorData data(
      @Nullable Integer view,
      @Nullable Integer offset,
      int componentType,
      ElementType type,
      int elements) {
    require(
        componentType == GltfConstants.GL_FLOAT || largest(componentType) > 0,
        "%s has the unknown component type %d",
        name,
        componentType);
    int size = type.getByteStride(componentType);
    Integer given = at(file.document.getBufferViews(), view, "buffer view").getByteStride();
    int stride = given == null || given == 0 ? size : given;
    require(stride >= size, "the elements of %s overlap", name);
    long length = elements == 0 ? 0 : (elements - 1L) * stride + size;
    return AccessorDatas.create(
        componentType,
        GltfFile.slice(file.bytes(view), offset == null ? 0 : offset, length, name),
        0,
        elements,
        type,
        stride);
  }

  private static double largest(int componentType) {
    return switch (componentType) {
      case GltfConstants.GL_BYTE -> Byte.MAX_VALUE;
      case GltfConstants.GL_UNSIGNED_BYTE -> 0xff;
      case GltfConstants.GL_SHORT -> Short.MAX_VALUE;
      case GltfConstants.GL_UNSIGNED_SHORT -> 0xffff;
      case GltfConstants.GL_UNSIGNED_INT -> 0xffffffffL;
      default -> 0;
    };
  }

  /** One component of an element. */
  double get(int element, int component) {
    if (element < 0 || element >= count) {
      throw GltfFile.damaged("%s has %d elements, and no element %d", name, count, element);
    }
    int sparse = Arrays.binarySearch(replaced, element);
    double value =
        sparse >= 0 ? raw(replacements, sparse, component) : raw(dense, element, component);
    return one == 0 ? value : Math.max(-1, value / one);
  }

  private static double raw(@Nullable AccessorData data, int element, int component) {
    return switch (data) {
      case AccessorFloatData floats -> floats.get(element, component);
      case AccessorByteData bytes -> bytes.getInt(element, component);
      case AccessorShortData shorts -> shorts.getInt(element, component);
      case AccessorIntData ints -> (double) ints.getLong(element, component);
      case null, default -> 0;
    };
  }
}
