//! What a scan reads out of C.

use super::{finds, finds_with_codes};

#[test]
fn calls_buffers_and_logs() {
    let code = r#"#include "pool.h"
#define CLOSED "the pool is closed"

static void note(struct pool *p, int code, const char *fmt, ...) {
    va_list ap;
    vsnprintf(p->errbuf, sizeof p->errbuf, fmt, ap);
}

POOL_API int POOL_CALL pool_take(struct pool *p, char *errmsg) {
    char text[80];
    note(p, 3, "slot %d is in use by " "another caller", p->slot);
    note(p, 4, CLOSED);
    pool_set_error(p, _("caf\303\251 holds %" PRIu64 " slots"), p->size);
    snprintf(errmsg, 80, "lease of %s ran out", p->name);
    snprintf(text, sizeof text, "slot %d was freed twice", p->slot);
    pool_fatal(text);
    pool_log(p, POOL_LOG_ERROR, "the reaper has stopped");
    fprintf(stderr, "cannot lock the pool\n");

    pool_log(p, POOL_LOG_DEBUG, "cannot reuse the slot, making another");
    printf("taking slot %d\n", p->slot);
    snprintf(text, sizeof text, "slot number %d", p->slot);
    return 0;
}
"#;
    let expected = [
        "slot %d is in use by another caller",
        "the pool is closed",
        "café holds %u slots",
        "lease of %s ran out",
        "slot %d was freed twice",
        "the reaper has stopped",
        "cannot lock the pool\n",
    ];
    finds("pool.c", code, &expected);
}

#[test]
fn macros_are_followed_and_every_branch_is_read() {
    let code = r#"#define GIVE_UP(p, ...) \
    do { \
        pool_set_error(p, __VA_ARGS__); \
        return -1; \
    } while (0)
#define NEED_OPEN(p) if (!(p)->open) GIVE_UP(p, "the pool was shut down")

int take(struct pool *p) {
#ifdef _WIN32
    if (!p->handle) {
#else
    if (p->fd < 0) {
#endif
        GIVE_UP(p, "the pool has lost its file");
    }
#if defined(THREADS)
    GIVE_UP(p, "the lock is held elsewhere");
#elif 1
    GIVE_UP(p, "threads are turned off");
#endif
#if 0
    GIVE_UP(p, "this one is never compiled");
#endif
}
"#;
    let expected = [
        "the pool was shut down",
        "the pool has lost its file",
        "the lock is held elsewhere",
        "threads are turned off",
    ];
    finds("pool.c", code, &expected);
}

#[test]
fn a_failure_is_told_by_what_the_code_does_next() {
    let code = r#"const char *step(struct parser *p) {
    if (p->depth > 9) return "nested too deeply";
    if (!p->key) return "expected a key";
    if (p->comma) return "a comma ends the list";
    return NULL;
}
int load(struct pool *p) {
    if (!p->file) {
        tell(p, "cannot read the slot table");
        pool_debug(p, "could not load, giving up");
        return -1;
    }
    tell(p, "missing slots are made later");
    start(p);
}
"#;
    let expected =
        ["nested too deeply", "expected a key", "a comma ends the list", "cannot read the slot table"];
    finds("pool.c", code, &expected);
}

#[test]
fn switches_and_tables_give_codes() {
    let code = r#"const char *pool_strerror(int code) {
    switch (code) {
    case POOL_OK: return "No error";
    case POOL_FULL: return "Pool full";
    }
}
const char *state_name(int state) {
    switch (state) { case POOL_IDLE: return "waiting for work"; }
}
static const struct row lease_errors[] = {
    { LEASE_GONE, "The lease ran out" },
};
static const char *const slot_errors[] = {
    [SLOT_TAKEN] = "The slot has an owner",
};
#define LOCK_ERROR_MAP(X) \
    X(LOCK_HELD, "The lock is held") \
    X(LOCK_STALE, "The lock is stale")
"#;
    let expected = [
        ("POOL_FULL", "Pool full"),
        ("LEASE_GONE", "The lease ran out"),
        ("SLOT_TAKEN", "The slot has an owner"),
        ("LOCK_HELD", "The lock is held"),
        ("LOCK_STALE", "The lock is stale"),
    ];
    finds_with_codes("pool.c", code, &expected);
}
