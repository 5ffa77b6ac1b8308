//! What a scan reads out of Kotlin.

use super::{finds, finds_with_codes};

#[test]
fn checks_templates_and_classes() {
    let code = r#"const val KIND = "pool"

class FullException(size: Int) : IOException("all $size slots are taken")

class Pool {
    fun take(name: String, size: Int) {
        require(size > 0) { "a $KIND of $size slots is useless" }
        checkNotNull(slot) { "no slot for ${name.trim()}" }
        val lease = find(name) ?: error("the lease costs \$5")
        throw PoolException("""
            |the lease
            |  ran out
        """.trimMargin())
        throw PoolException(if (size > 9) "far too many" else "rather too few")
        throw PoolException(buildString {
            append("slot ")
            append(size)
            append(" is stale")
        })
        stop("the reaper has gone")

        require(size < 99)
        logger.info { "could not reuse $name" }
    }

    private fun stop(message: String): Nothing = throw TimeoutException(message)
}
"#;
    let expected = [
        "FullException: all $size slots are taken",
        "IllegalArgumentException: a pool of $size slots is useless",
        "IllegalStateException: no slot for ${name.trim()}",
        "IllegalStateException: the lease costs $5",
        "PoolException: the lease\n  ran out",
        "PoolException: far too many",
        "PoolException: rather too few",
        "PoolException: slot {size} is stale",
        "TimeoutException: the reaper has gone",
    ];
    finds("Pool.kt", code, &expected);
}

#[test]
fn an_enum_gives_codes() {
    let code = r#"enum class PoolErrorCode(val code: String, val message: String) {
    FULL("POOL-01", "The pool is full"),
    LOST("POOL-02", "The lease ran out"),
}
"#;
    finds_with_codes("Codes.kt", code, &[("POOL-01", "The pool is full"), ("POOL-02", "The lease ran out")]);
}
