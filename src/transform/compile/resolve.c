/*
 * ICU finds a transform by trying ever more general names. For "ru_RU-Latn" it tries the sources
 * ru_RU, ru and Cyrillic with the target Latin, both in its registry and in the locales' resources.
 * This file makes the same search, so that an id means here what it means there.
 */
#include "transform/compile/resolve.h"

#include <stdio.h>

#include <unicode/uchar.h>
#include <unicode/uloc.h>

#include "base/utf16.h"
#include "transform/compile/suggest.h"

#define MAX_SPEC_BYTES 96
#define MAX_SCRIPTS_OF_LOCALE 10

/*
 * A source or a target. It stands for a locale and its parents, if ICU has rules for the locale,
 * and then for the name of its script.
 */
typedef struct Spec
{
	TlText name;
	TlText script;
	bool is_locale;
} Spec;

static bool
terminate(char bytes[MAX_SPEC_BYTES], TlText name)
{
	(void) snprintf(bytes, MAX_SPEC_BYTES, "%.*s", TL_QUOTED(name));
	return name.length < MAX_SPEC_BYTES && tl_ascii_prefix(name) == name.length;
}

UScriptCode
tl_script_named(TlText name)
{
	char bytes[MAX_SPEC_BYTES];
	UScriptCode scripts[MAX_SCRIPTS_OF_LOCALE];
	UErrorCode status = U_ZERO_ERROR;

	if (!terminate(bytes, name) ||
		uscript_getCode(bytes, scripts, TL_LENGTH(scripts), &status) == 0)
		return USCRIPT_INVALID_CODE;
	return U_SUCCESS(status) ? scripts[0] : USCRIPT_INVALID_CODE;
}

/*
 * NULL if ICU's transform data knows neither the locale nor a parent of it. ICU remembers every
 * name that it is asked for, so it gets only a known language and script.
 */
static UResourceBundle *
open_locale(TlText locale)
{
	char name[MAX_SPEC_BYTES];
	char script[ULOC_SCRIPT_CAPACITY] = "";
	UErrorCode status = U_ZERO_ERROR;

	if (!terminate(name, locale) || *uloc_getISO3Language(name) == '\0')
		return NULL;
	uloc_getScript(name, script, sizeof(script), &status);

	bool has_script = u_getPropertyValueEnum(UCHAR_SCRIPT, script) != UCHAR_INVALID_CODE;

	name[strcspn(name, "_") + (has_script ? 1 + strlen(script) : 0)] = '\0';

	UResourceBundle *bundle = ures_open("ICUDATA-translit", name, &status);

	if (U_SUCCESS(status) && status != U_USING_DEFAULT_WARNING)
		return bundle;
	ures_close(bundle);
	return NULL;
}

static Spec
first_spec(TlText name)
{
	UScriptCode script = tl_script_named(name);
	const char *script_name = script == USCRIPT_INVALID_CODE ? NULL : uscript_getName(script);
	UResourceBundle *bundle = open_locale(name);
	Spec spec = {name, tl_text(script_name != NULL ? script_name : ""), bundle != NULL};

	ures_close(bundle);
	if (!spec.is_locale && spec.script.length > 0)
		spec.name = spec.script;
	return spec;
}

/* The name is empty after the last one. */
static Spec
next_spec(Spec spec)
{
	if (!spec.is_locale)
		return (Spec){.name = tl_text("")};
	while (spec.name.length > 0 && spec.name.bytes[--spec.name.length] != '_')
		;
	return spec.name.length > 0 ? spec : (Spec){.name = spec.script};
}

/* The resource lists variants, each followed by its rules. With none named, the first counts. */
static const UChar *
find_variant(const UResourceBundle *bundle, const char *key, TlText variant, int32_t *count)
{
	UErrorCode status = U_ZERO_ERROR;
	UResourceBundle *variants = ures_getByKey(bundle, key, NULL, &status);
	const UChar *rules = NULL;

	for (int32_t i = 0; U_SUCCESS(status) && rules == NULL && i + 1 < ures_getSize(variants);
		 i += 2)
	{
		char name[MAX_SPEC_BYTES];
		int32_t length = sizeof(name);

		ures_getUTF8StringByIndex(variants, i, name, &length, true, &status);
		if (U_SUCCESS(status) && (variant.length == 0 || tl_name_is(variant, name)))
			rules = ures_getStringByIndex(variants, i + 1, count, &status);
	}
	ures_close(variants);
	return U_SUCCESS(status) && rules != NULL && *count > 0 ? rules : NULL;
}

/* A locale may name its own way to a script, as Greek does. */
static TlEntry *
find_in_locale(TlRegistry *registry, TlName name, bool locale_is_source)
{
	const char *const prefixes[] = {locale_is_source ? "TransliterateTo" : "TransliterateFrom",
									"Transliterate"};
	TlText *locale = locale_is_source ? &name.source : &name.target;
	const char *underscore = memchr(locale->bytes, '_', locale->length);
	char other[MAX_SPEC_BYTES];

	if (!terminate(other, locale_is_source ? name.target : name.source))
		return NULL;
	for (char *at = other; *at != '\0'; at++)
		*at = tl_ascii_upper(*at);

	for (size_t i = 0; i < TL_LENGTH(prefixes); i++)
	{
		char key[2 * MAX_SPEC_BYTES];
		int32_t count = 0;

		(void) snprintf(key, sizeof(key), "%s%s", prefixes[i], other);

		UResourceBundle *bundle = open_locale(*locale);
		const UChar *units =
			bundle != NULL ? find_variant(bundle, key, name.variant, &count) : NULL;
		TlBuffer rules = {.arena = registry->arena};

		ures_close(bundle);
		if (units == NULL)
			continue;

		/* The rules are the language's, so that all its regions share one entry. */
		if (underscore != NULL)
			*locale = tl_text_between(locale->bytes, underscore);

		TlEntry *known = tl_registry_get(registry, name);

		if (known != NULL)
			return known;
		tl_buffer_append_utf16(&rules, units, count);
		return tl_registry_add(registry, name,
							   (TlEntry){prefixes[i], TL_ENTRY_ICU_RULES,
										 .text = tl_buffer_text(&rules).bytes,
										 .reverse = i > 0 && !locale_is_source});
	}
	return NULL;
}

static TlEntry *
find_pair(TlRegistry *registry, Spec source, Spec target, TlText variant)
{
	TlName name = {source.name, target.name, variant};
	TlEntry *entry = tl_registry_get(registry, name);

	if (entry == NULL && (source.is_locale || target.is_locale))
		return find_in_locale(registry, name, source.is_locale);
	return entry;
}

/* The locale of no language, whose only transforms are those from any script. */
static bool
is_root(TlText name)
{
	return tl_name_is(name, "und") || tl_name_is(name, "root");
}

static TlEntry *
find_with_fallback(TlRegistry *registry, TlName name, bool may_drop_variant)
{
	TlEntry *entry = tl_registry_get(registry, name);

	if (entry == NULL &&
		(is_root(name.source) || tl_name_is(name.source, "Any") || tl_name_is(name.target, "Any")))
	{
		tl_registry_complete(registry);
		entry = tl_registry_get(registry, name);
	}
	if (entry != NULL)
		return entry;

	Spec first_source =
		is_root(name.source) ? (Spec){tl_text("Any"), tl_text(""), true} : first_spec(name.source);
	Spec target = first_spec(name.target);

	if (name.variant.length > 0)
	{
		entry = find_pair(registry, first_source, target, name.variant);
		if (!may_drop_variant)
			return entry;
	}
	for (; entry == NULL && target.name.length > 0; target = next_spec(target))
		for (Spec source = first_source; entry == NULL && source.name.length > 0;
			 source = next_spec(source))
			entry = find_pair(registry, source, target, tl_text(""));
	return entry;
}

TlEntry *
tl_resolve(TlRegistry *registry, TlName name)
{
	return find_with_fallback(registry, name, true);
}

/* Asking ICU for each name takes a millisecond, so they are kept. */
static const char *
language_code(TlRegistry *registry, TlText english_name)
{
	const char *const *codes = uloc_getISOLanguages();

	for (size_t i = 0; codes[i] != NULL; i++)
	{
		if (i == registry->language_names.count)
		{
			UChar units[MAX_SPEC_BYTES];
			UErrorCode status = U_ZERO_ERROR;
			int32_t count =
				uloc_getDisplayLanguage(codes[i], "en", units, TL_LENGTH(units), &status);
			TlBuffer name = {.arena = registry->arena};

			tl_buffer_append_utf16(&name, units, U_SUCCESS(status) ? count : 0);
			TL_PUSH(registry->arena, registry->language_names, tl_buffer_text(&name).bytes);
		}
		if (tl_name_is(english_name, registry->language_names.items[i]))
			return codes[i];
	}
	return NULL;
}

TlEntry *
tl_resolve_strictly(TlRegistry *registry, TlName *name, TlError *error)
{
	TlEntry *entry = find_with_fallback(registry, *name, false);

	if (entry == NULL)
	{
		tl_registry_complete(registry);
		entry = find_with_fallback(registry, *name, false);
	}

	const char *code = entry == NULL ? language_code(registry, name->source) : NULL;

	if (code != NULL)
	{
		TlName coded = {tl_text(code), name->target, name->variant};

		entry = find_with_fallback(registry, coded, false);
		if (entry != NULL)
			*name = coded;
	}
	if (entry != NULL && !entry->is_private)
		return entry;
	tl_fail_unknown_name(registry, *name, error);
	return NULL;
}
