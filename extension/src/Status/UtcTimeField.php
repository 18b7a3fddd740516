<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Status;

use DateTimeImmutable;
use DateTimeZone;
use MediaWiki\HTMLForm\Field\HTMLTextField;
use MediaWiki\Message\Message;

/** The browser's own date and time picker, which MediaWiki's fields offer only through JavaScript. */
class UtcTimeField extends HTMLTextField {

	private const FORMAT = 'Y-m-d\TH:i';

	public static function toUnixTime( string $value ): ?int {
		$time = str_contains( $value, "\0" )
			? false
			: DateTimeImmutable::createFromFormat( '!' . self::FORMAT, $value, new DateTimeZone( 'UTC' ) );
		// PHP would read 31 February as a day in March.
		return $time && $time->format( self::FORMAT ) === $value ? $time->getTimestamp() : null;
	}

	/** @inheritDoc */
	public function validate( $value, $alldata ): bool|string|Message {
		return self::toUnixTime( (string)$value ) === null ? $this->msg( 'footpath-discard-badtime' ) : true;
	}

	/** @inheritDoc */
	protected function getType( &$attribs ): string {
		unset( $attribs['type'] );
		return 'datetime-local';
	}
}
