//! What a scan reads out of PHP.

use super::finds;

#[test]
fn strings_factories_and_classes() {
    let code = r#"<?php
final class PoolException extends \RuntimeException {
    public static function full(int $size): self {
        return new self(\sprintf('All %d slots are taken.', $size));
    }
}
class Stale extends PoolException {
    protected $message = 'The slot is stale.';
}
class Pool {
    private const CLOSED = 'The pool isn\'t open\n';

    public function take(string $name) {
        throw new \InvalidArgumentException("No slot $name in {$this->label} for \$5.");
        throw new LeaseException('The lease of ' . $name . ' ran out.');
        throw new LeaseException(self::CLOSED);
        throw new LeaseException(<<<TEXT
            Waited for $name
              in vain.
            TEXT);
        $message = 'The table ';
        $message .= 'is torn.';
        throw new LeaseException($message);
        $this->stop('The reaper has gone.');
        trigger_error('The lock is held.', E_USER_ERROR);

        trigger_error('take() is deprecated.', E_USER_DEPRECATED);
        throw PoolException::full(3);
    }

    private function stop(string $message): never {
        throw new TimeoutException($message);
    }
}
"#;
    let expected = [
        "Stale: The slot is stale.",
        "InvalidArgumentException: No slot $name in {$this->label} for $5.",
        "LeaseException: The lease of {name} ran out.",
        r"LeaseException: The pool isn't open\n",
        "LeaseException: Waited for $name\n  in vain.",
        "LeaseException: The table is torn.",
        "TimeoutException: The reaper has gone.",
        "The lock is held.",
        "take() is deprecated.",
        "PoolException: All %d slots are taken.",
    ];
    finds("Pool.php", code, &expected);
}

#[test]
fn a_table_of_the_language_is_a_bundle() {
    let code = r#"<?php
class Mailer {
    function setLanguage() {
        $this->texts = ['hello' => 'Good morning.', 'bye' => 'See you.', 'sent' => 'It is sent.',
            'wait' => 'One moment.', 'closed' => 'The line is closed.'];
    }
    function send() {
        throw new MailException($this->text('closed'));
    }
}
"#;
    finds("Mailer.php", code, &["MailException: The line is closed."]);
}
