package dev.gatun.frame.scene;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Reads JSON as people type it, with Jackson, into nodes that remember their lines. */
final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_YAML_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES,
              JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS,
              JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS,
              JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS)
          .build();

  private final String file;
  private final JsonParser parser;

  private Json(String file, JsonParser parser) {
    this.file = file;
    this.parser = parser;
  }

  static JsonValue parse(SceneText text) {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), decode(text))) {
      return new Json(text.name, parser).document();
    }
  }

  /** UTF-8, or UTF-16 behind its byte-order mark, as some Windows tools write it. */
  private static String decode(SceneText text) {
    ByteBuffer bytes = ByteBuffer.wrap(text.bytes);
    char mark = bytes.remaining() < 2 ? 0 : bytes.getChar(0);
    Charset charset =
        mark == 0xfeff || mark == 0xfffe ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8;
    CharBuffer characters = CharBuffer.allocate(bytes.remaining());
    CoderResult result = charset.newDecoder().decode(bytes, characters, true);
    String decoded = characters.flip().toString();
    if (result.isError() || decoded.indexOf(0) >= 0) {
      String good = decoded.indexOf(0) < 0 ? decoded : decoded.substring(0, decoded.indexOf(0));
      throw new SceneException(
          text.name,
          (int) (good + " ").lines().count(),
          "this is not " + charset + " text. Save the file as UTF-8.");
    }
    return decoded.startsWith("\uFEFF") ? decoded.substring(1) : decoded;
  }

  private JsonValue document() {
    try {
      if (parser.nextToken() == null) {
        throw new SceneException(file, 1, "the scene is empty. Write at least {}.");
      }
      JsonValue root = value("the scene", line(), 1);
      if (parser.nextToken() != null) {
        throw fault("more follows the end of the scene. Look for a } too many before this.");
      }
      return root;
    } catch (JacksonException malformed) {
      // Jackson goes on to name its own settings and to quote the source, which help nobody here.
      String problem =
          malformed
              .getOriginalMessage()
              .replaceFirst(": enable `.*", "")
              .replaceFirst(
                  "(?s)\\s*\\((for \\w+ starting|start marker|\\d+, from|consider enabling).*", "");
      throw new SceneException(
          file,
          parser.currentLocation().getLineNr(),
          problem + ". Check the commas, brackets and plain double quotes here and just before.");
    }
  }

  private JsonValue value(String name, int line, int depth) {
    JsonToken token = parser.currentToken();
    if (token.isStructStart() && depth > Scene.MAX_DEPTH) {
      throw fault(
          "a scene nests at most "
              + Scene.MAX_DEPTH
              + " deep. Look for a bracket that is not closed.");
    }
    Object value =
        switch (token) {
          case START_OBJECT -> members(depth);
          case START_ARRAY -> items(name, depth);
          case VALUE_STRING -> parser.getString();
          case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number();
          case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
          default -> null;
        };
    return new JsonValue(file, line, name, value);
  }

  private BigDecimal number() {
    try {
      return parser.getDecimalValue();
    } catch (NumberFormatException tooLarge) {
      throw fault("this number's exponent is out of range.");
    }
  }

  private JsonValue.Members members(int depth) {
    // Sorted, so that the order of keys cannot matter.
    Map<String, JsonValue> members = new TreeMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = parser.currentName();
      int line = line();
      parser.nextToken();
      JsonValue earlier = members.put(key, value('"' + key + '"', line, depth + 1));
      if (earlier != null) {
        throw new SceneException(
            file,
            line,
            '"' + key + "\" was already given on line " + earlier.line() + ". Keep one.");
      }
    }
    return new JsonValue.Members(members);
  }

  private JsonValue.Items items(String name, int depth) {
    List<JsonValue> items = new ArrayList<>();
    String itemName = "an item of " + name;
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(value(itemName, line(), depth + 1));
    }
    return new JsonValue.Items(items);
  }

  private SceneException fault(String problem) {
    return new SceneException(file, line(), problem);
  }

  private int line() {
    return parser.currentTokenLocation().getLineNr();
  }
}
