#include "postgres.h"

#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"

#include "pg/upgrade/catalog.h"
#include "pg/upgrade/owner.h"

/* What the role or the database has set, or else PostgreSQL's default. */
static void
use_search_path_of(Oid role)
{
	const char *path =
		tl_query_catalogs(psprintf("SELECT substr(setting, length('search_path=') + 1)"
								   " FROM pg_db_role_setting, unnest(setconfig) AS setting"
								   " WHERE setrole IN (0, %u) AND setdatabase IN (0, %u)"
								   " AND starts_with(setting, 'search_path=')"
								   " ORDER BY setrole DESC, setdatabase DESC",
								   role, MyDatabaseId));

	tl_set_search_path(psprintf("%s, %s, pg_temp", path != NULL ? path : "\"$user\", public",
								quote_identifier(get_namespace_name(tl_extension_schema()))));
}

TlCallerState
tl_act_as_owner(Oid owner)
{
	TlCallerState caller = {.settings = NewGUCNestLevel()};
	int added = SECURITY_LOCAL_USERID_CHANGE | SECURITY_NOFORCE_RLS;

	GetUserIdAndSecContext(&caller.role, &caller.security);
	if (owner != caller.role)
	{
		use_search_path_of(owner);
		added |= SECURITY_RESTRICTED_OPERATION;
	}
	SetUserIdAndSecContext(owner, caller.security | added);
	return caller;
}

void
tl_act_as_caller(TlCallerState caller)
{
	AtEOXact_GUC(false, caller.settings);
	SetUserIdAndSecContext(caller.role, caller.security);
}
