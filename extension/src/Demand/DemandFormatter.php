<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use Closure;
use MediaWiki\Message\Message;

/** Puts a question's figures into words. A list repeats most of them, and each message is costly to expand. */
class DemandFormatter {

	/** @var array<string,string> */
	private array $phrases = [];

	/** @param Closure(string):Message $message */
	public function __construct( private readonly Closure $message ) {
	}

	/** The importance never comes without the number of ratings. */
	public function importance( Demand $question ): string {
		if ( $question->tenths === null || !$question->ratings ) {
			return $this->phrase( 'footpath-demand-unrated' );
		}
		return $this->phrase( 'footpath-demand-importance', sprintf( '%.1F', $question->tenths / 10 ) )
			. $this->phrase( 'footpath-demand-separator' )
			. $this->phrase( 'footpath-demand-ratings', $question->ratings );
	}

	public function summary( Demand $question ): string {
		if ( !$question->ranked ) {
			return $this->phrase( 'footpath-demand-unranked' );
		}
		return $this->importance( $question )
			. $this->phrase( 'footpath-demand-separator' )
			. $this->phrase( 'footpath-demand-answers', $question->answers );
	}

	public function phrase( string $key, int|string ...$numbers ): string {
		return $this->phrases[implode( '|', [ $key, ...$numbers ] )]
			??= ( $this->message )( $key )->numParams( $numbers )->text();
	}
}
