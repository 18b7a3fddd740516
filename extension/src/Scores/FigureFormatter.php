<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use Closure;
use MediaWiki\Context\IContextSource;
use MediaWiki\Language\Language;
use MediaWiki\User\UserIdentity;

/** Puts figures into words, as plain text. A figure that was withheld is never shown as zero. */
class FigureFormatter {

	/** @param Closure(string):Message $message */
	public function __construct( private readonly Closure $message, private readonly Language $language ) {
	}

	public static function in( IContextSource $context ): self {
		return new self( $context->msg( ... ), $context->getLanguage() );
	}

	/** For a place where a heading names the measure. */
	public function bare( Measure $measure, Figures $figures ): string {
		$value = $figures->of( $measure );
		return match ( true ) {
			$measure === Measure::Readers, $measure === Measure::Kept => $this->count( $value, $figures->minReaders ),
			$value === null => $this->text( 'footpath-figure-too-few' ),
			$measure === Measure::Seconds => $this->duration( $value ),
			$measure === Measure::Score => $this->language->formatNum( round( $value ) ),
			default => $this->language->formatNum( sprintf( $measure === Measure::Rating ? '%.1F' : '%.2F', $value ) ),
		};
	}

	/** For a place where nothing else names the measure. The figure must not be null. */
	public function labelled( Measure $measure, Figures $figures ): string {
		return ( $this->message )( "footpath-top-$measure->value" )
			->plaintextParams( $this->bare( $measure, $figures ) )
			->numParams( round( $figures->of( $measure ) ) )
			->text();
	}

	public function count( ?float $count, int $minReaders ): string {
		return $count === null
			? $this->text( 'footpath-figure-fewer', $minReaders )
			: $this->language->formatNum( round( $count ) );
	}

	public function readers( ?float $count, int $minReaders ): string {
		return $count === null
			? $this->text( 'footpath-figure-fewer-readers', $minReaders )
			: $this->text( 'footpath-figure-readers', round( $count ) );
	}

	public function duration( float $seconds ): string {
		$seconds = (int)round( $seconds );
		return $seconds < 60
			? $this->text( 'footpath-figure-seconds', $seconds )
			: $this->text( 'footpath-figure-minutes', intdiv( $seconds, 60 ), $seconds % 60 );
	}

	/** Weeks begin on Monday in UTC, which the user's time zone could turn into Sunday. */
	public function week( int $start, UserIdentity $user ): string {
		return $this->language->userDate( wfTimestamp( TS_MW, $start ), $user, [ 'timecorrection' => false ] );
	}

	public function day( int $time, UserIdentity $user ): string {
		return $this->language->userDate( wfTimestamp( TS_MW, $time ), $user );
	}

	private function text( string $key, int|float ...$numbers ): string {
		return ( $this->message )( $key )->numParams( ...$numbers )->text();
	}
}
