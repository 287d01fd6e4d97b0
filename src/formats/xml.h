/* XML through expat, as a list of elements in the file's order. Call throng_use_xml in CMake. */
#ifndef TG_FORMATS_XML_H
#define TG_FORMATS_XML_H

#include "formats/format.h"

typedef struct tg_xml_element {
    uint32_t name;       /* offset in `strings`; each attribute's name and value follow, and then an empty string */
    uint32_t text;       /* offset in `strings` of what an element with no children holds, or TG_NONE */
    uint32_t parent;     /* TG_NONE for the root */
    uint32_t end;        /* the index after its last descendant */
    uint32_t start_byte; /* of its tag in `source` */
} tg_xml_element;

typedef struct tg_xml {
    const tg_input *input;
    TG_ARRAY(tg_xml_element) elements; /* the root is the first */
    TG_ARRAY(char) strings;
    const char *source;
    char *escaped; /* what `source` points to, where the file's own text was not well formed */
} tg_xml;

/* Parses `input->text`. Exporters write names without escaping them, so a raw &, < or quote in one is taken as itself.
 * Release the result even on failure. */
bool tg_xml_parse(const tg_input *input, tg_xml *xml, tg_error *error);
void tg_xml_release(tg_xml *xml);

bool tg_xml_is(const tg_xml *xml, uint32_t element, const char *name);

/* NULL where it is absent. */
const char *tg_xml_attribute(const tg_xml *xml, uint32_t element, const char *name);

/* Empty for an element with children. */
const char *tg_xml_text(const tg_xml *xml, uint32_t element);

/* TG_NONE where there is none, and when given TG_NONE. */
uint32_t tg_xml_first_child(const tg_xml *xml, uint32_t element);
uint32_t tg_xml_next_sibling(const tg_xml *xml, uint32_t element);

/* Puts the file, line and column before the message. Finding them takes a pass over the file. */
void tg_xml_locate(const tg_xml *xml, uint32_t element, tg_error *error);

#define TG_XML_FAIL(xml, element, error, ...) \
    (tg_set_error(error, __VA_ARGS__), tg_xml_locate(xml, element, error), false)
#define TG_XML_FAIL_AT(xml, element, error) (tg_xml_locate(xml, element, error), false)

/* Copies `text` with each raw &, < or quote in a value escaped. Returns the length; with no `out` it only measures. */
size_t tg_xml_escape_raw(const char *text, char *out);

#endif
