/*
 * A pass comes back from a snapshot as the compiler left it, sharing the same sets and passes with
 * others. What the compiler puts off is put off here too: the body of a filtered step is read when
 * a character first passes the filter.
 */
#include "transform/compile/saved.h"

#include "transform/compile/algorithm.h"
#include "transform/model/rule_set.h"

static void transfer_group(TlRecord *record, void *object);
static void transfer_pass(TlRecord *record, void *object);

static void
transfer_set(TlRecord *record, void *object)
{
	TlSet *set = object;

	TL_TRANSFER(record, set->ascii);
	TL_TRANSFER(record, set->range_count);
	TL_TRANSFER(record, set->string_count);
	TL_TRANSFER_ITEMS(record, set->ranges, set->range_count);
	TL_TRANSFER_EACH(record, set->strings, set->string_count, tl_transfer_text);
}

static void
transfer_element(TlRecord *record, void *object)
{
	TlElement *element = object;
	bool quantifiers[] = {element->optional, element->repeats};

	TL_TRANSFER(record, quantifiers);
	element->optional = quantifiers[0];
	element->repeats = quantifiers[1];
	TL_TRANSFER(record, element->kind);
	TL_TRANSFER(record, element->segment);
	TL_TRANSFER(record, element->depth);
	TL_TRANSFER(record, element->c);
	if (element->kind == TL_ELEMENT_SET)
		TL_TRANSFER_OBJECT(record, element->set, transfer_set);
	else if (element->kind == TL_ELEMENT_GROUP || element->kind == TL_ELEMENT_CALL)
		TL_TRANSFER_OBJECT(record, element->group, transfer_group);
}

static void
transfer_group(TlRecord *record, void *object)
{
	TlGroup *group = object;

	TL_TRANSFER(record, group->pattern.count);
	TL_TRANSFER_EACH(record, group->pattern.elements, group->pattern.count, transfer_element);
	TL_TRANSFER_OBJECT(record, group->function, transfer_pass);
}

static void
transfer_rule(TlRecord *record, void *object)
{
	TlRule *rule = object;

	TL_TRANSFER(record, rule->ante_count);
	TL_TRANSFER(record, rule->key_count);
	TL_TRANSFER(record, rule->post_count);
	TL_TRANSFER(record, rule->output_count);
	TL_TRANSFER(record, rule->cursor);
	TL_TRANSFER(record, rule->segment_count);
	TL_TRANSFER(record, rule->ante_segment_count);
	TL_TRANSFER(record, rule->at_start);
	TL_TRANSFER(record, rule->at_end);
	TL_TRANSFER(record, rule->is_costly);
	TL_TRANSFER_EACH(record, rule->elements, tl_rule_whole(rule).count, transfer_element);
}

static void
transfer_rule_set(TlRecord *record, void *object)
{
	TlRuleSet *set = object;

	TL_TRANSFER(record, set->count);
	TL_TRANSFER(record, set->most_candidates);
	TL_TRANSFER(record, set->has_ante_context);
	TL_TRANSFER(record, set->is_costly);
	TL_TRANSFER_EACH(record, set->rules, set->count, transfer_rule);
	transfer_set(record, &set->wide_starts);
	TL_TRANSFER(record, set->nodes.count);
	TL_TRANSFER(record, set->links.count);
	tl_transfer_edges(record, &set->edges);
	TL_TRANSFER_ITEMS(record, set->nodes.items, set->nodes.count);
	TL_TRANSFER_ITEMS(record, set->links.items, set->links.count);
}

static void
transfer_child(TlRecord *record, void *object)
{
	TlPass **child = object;

	TL_TRANSFER_OBJECT(record, *child, transfer_pass);
}

/* Such an entry is in no registry. It only says which record tl_compile_entry() is to read. */
static void
transfer_entry(TlRecord *record, void *object)
{
	TlEntry *entry = object;
	TlSaved pass =
		tl_is_reading(record) ? TL_NOT_SAVED : tl_pass_save(record->snapshot, entry->pass);

	TL_TRANSFER(record, pass);
	if (tl_is_reading(record))
		entry->saved = pass;
}

static void
transfer_filter(TlRecord *record, TlPass *pass)
{
	TL_TRANSFER_OBJECT(record, pass->filter.set, transfer_set);
	TL_TRANSFER_OBJECT(record, pass->filter.entry, transfer_entry);
	if (pass->filter.entry == NULL)
		TL_TRANSFER_OBJECT(record, pass->filter.body, transfer_pass);
}

/* What ICU has opened cannot be saved, so it is opened again by its id. */
static void
transfer_algorithm(TlRecord *record, TlPass *pass)
{
	size_t bytes = tl_is_reading(record) ? 0 : strlen(pass->algorithm_id) + 1;

	TL_TRANSFER(record, bytes);
	TL_TRANSFER_ITEMS(record, pass->algorithm_id, bytes);
	if (!tl_is_reading(record))
		return;

	TlEntry entry = {pass->algorithm_id, TL_ENTRY_ALGORITHM, .algorithm = pass->kind};
	const TlPass *opened = tl_algorithm_open(tl_record_arena(record), &entry, record->job->error);

	if (opened != NULL)
		*pass = *opened;
	else
		record->has_failed = true;
}

static void
transfer_pass(TlRecord *record, void *object)
{
	TlPass *pass = object;

	TL_TRANSFER(record, pass->kind);
	switch (pass->kind)
	{
		case TL_PASS_SEQUENCE:
		case TL_PASS_SWITCH:
			TL_TRANSFER(record, pass->sequence.count);
			TL_TRANSFER_EACH(record, pass->sequence.children, pass->sequence.count, transfer_child);
			break;
		case TL_PASS_FILTER:
			transfer_filter(record, pass);
			break;
		case TL_PASS_RULES:
			TL_TRANSFER_OBJECT(record, pass->rules, transfer_rule_set);
			break;
		case TL_PASS_GUARD:
			TL_TRANSFER(record, pass->scripts);
			break;
		default:
			transfer_algorithm(record, pass);
	}
	TL_TRANSFER(record, pass->fusible);
	TL_TRANSFER(record, pass->has_switch);
	TL_TRANSFER(record, pass->weight);
	if (!tl_is_reading(record))
		tl_pass_save(record->snapshot, pass);
	TL_TRANSFER(record, pass->saved);
}

TlSaved
tl_pass_save(TlSnapshot *snapshot, TlPass *pass)
{
	return pass->saved = tl_snapshot_add(snapshot, pass, transfer_pass);
}

TlPass *
tl_pass_load(TlSnapshot *snapshot, TlSaved number, TlError *error)
{
	TlJob job = {.error = error};

	return tl_snapshot_object(snapshot, &job, number, sizeof(TlPass), transfer_pass);
}
