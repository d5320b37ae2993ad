#include "postgres.h"

#include "access/table.h"
#include "catalog/namespace.h"
#include "catalog/objectaddress.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "pg/relation.h"

/* False if there is no such relation. */
static bool
check_schema(Oid id)
{
	const char *schema = get_namespace_name(get_rel_namespace(id));

	return schema != NULL && OidIsValid(LookupExplicitNamespace(schema, true));
}

Relation
tl_relation_open(Oid id, LOCKMODE lock)
{
	Relation relation = check_schema(id) ? try_table_open(id, lock) : NULL;

	if (relation == NULL)
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_TABLE),
				errmsg("relation with OID %u does not exist", id));
	return relation;
}

Relation
tl_relation_open_for_insert(Oid id, LOCKMODE lock)
{
	if (check_schema(id) && pg_class_aclcheck(id, GetUserId(), ACL_INSERT) != ACLCHECK_OK &&
		pg_attribute_aclcheck_all(id, GetUserId(), ACL_INSERT, ACLMASK_ANY) != ACLCHECK_OK)
		aclcheck_error(ACLCHECK_NO_PRIV, get_relkind_objtype(get_rel_relkind(id)),
					   get_rel_name(id));
	return tl_relation_open(id, lock);
}

char *
tl_relation_sql_name(Relation relation)
{
	return quote_qualified_identifier(get_namespace_name(RelationGetNamespace(relation)),
									  RelationGetRelationName(relation));
}
