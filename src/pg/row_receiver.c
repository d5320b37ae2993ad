#include "postgres.h"

#include "utils/memutils.h"

#include "base/host.h"
#include "pg/row_receiver.h"

typedef struct Receiver
{
	DestReceiver destination;
	TlRowVisitor visit;
	void *state;
	MemoryContext row_context;
} Receiver;

static bool
receive_row(TupleTableSlot *row, DestReceiver *destination)
{
	const Receiver *receiver = (const Receiver *) destination;

	slot_getallattrs(row);

	MemoryContext outer = MemoryContextSwitchTo(receiver->row_context);

	receiver->visit(receiver->state, row);
	MemoryContextSwitchTo(outer);
	MemoryContextReset(receiver->row_context);
	return true;
}

DestReceiver *
tl_row_receiver(TlRowVisitor visit, void *state)
{
	Receiver *receiver = palloc(sizeof(*receiver));

	*receiver = (Receiver){*None_Receiver, visit, state,
						   tl_arena_create(CurrentMemoryContext, "translit row")};
	receiver->destination.receiveSlot = receive_row;
	return &receiver->destination;
}
