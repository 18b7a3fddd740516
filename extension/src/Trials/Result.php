<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\Extension\Footpath\JsonFields;
use UnexpectedValueException;

/** A trial's result as the sidecar published it. Lists that are by arm have three items, or none. */
class Result {

	private const MAX_BYTES = 60000;
	private const MAX_STRATA = 20;

	public readonly string $state;
	public readonly int $ended;
	public readonly int $time;
	public readonly int $readers;
	public readonly string $verdict;
	/** 0 if unknown. */
	public readonly int $days;
	/** @var array<string,array<?array{events:int,total:int,share:float,low:float,high:float}>> By measure and arm */
	public readonly array $rates;
	/** @var array{arm:int,finding:string,difference:float,low:float,high:float}[] */
	public readonly array $comparisons;
	/** @var array<string,array{name:string,followed:int[],readers:int[]}[]> Under `weeks` and `topics` */
	public readonly array $strata;
	/** @var int[][][] By statement, arm and point */
	public readonly array $questionnaire;

	/** @throws UnexpectedValueException */
	public function __construct( string $json ) {
		if ( strlen( $json ) > self::MAX_BYTES ) {
			throw new UnexpectedValueException( 'result must be at most ' . self::MAX_BYTES . ' bytes' );
		}
		$result = JsonFields::fromJson( $json );
		$this->state = $result->object( 'trial' )->oneOf( 'state', 'running', 'stopped', 'complete' );
		$this->ended = $result->object( 'trial' )->int( 'ended', 0, 0xFFFFFFFF );
		$this->time = $result->int( 'time', 0, 0xFFFFFFFF );
		$this->readers = $result->int( 'readers' );
		$this->verdict = $result->oneOf( 'verdict', 'early', 'thin', 'better', 'level', 'worse', 'unclear' );
		$this->days = $result->has( 'days' ) ? $result->int( 'days' ) : 0;
		$arms = $result->objects( 'arms', count( Trial::ARMS ) );
		$rates = static fn ( string $name ) => array_map(
			static fn ( JsonFields $arm ) => $arm->has( $name ) ? self::rate( $arm->object( $name ) ) : null,
			$arms
		);
		$this->rates = [ 'followed' => $rates( 'followed' ), 'relevant' => $rates( 'relevant' ) ];
		$this->comparisons = array_map( self::comparison( ... ), $result->objects( 'comparisons', 2 ) );
		$strata = static fn ( string $name ) =>
			array_map( self::stratum( ... ), $result->objects( $name, self::MAX_STRATA ) );
		$this->strata = [ 'weeks' => $strata( 'weeks' ), 'topics' => $strata( 'topics' ) ];
		$this->questionnaire = array_map(
			static fn ( JsonFields $tally ) => $tally->list( 'counts', count( Trial::ARMS ), self::counts( ... ) ),
			$result->objects( 'questionnaire', Trial::MAX_STATEMENTS )
		);
	}

	public function isFinal(): bool {
		return $this->state !== 'running';
	}

	private static function rate( JsonFields $rate ): array {
		return [
			'events' => $rate->int( 'events' ),
			'total' => $rate->int( 'total' ),
			'share' => $rate->number( 'share', 1 ),
			'low' => $rate->number( 'low', 1 ),
			'high' => $rate->number( 'high', 1 ),
		];
	}

	private static function comparison( JsonFields $comparison ): array {
		return [
			'arm' => $comparison->int( 'arm', 1, 2 ),
			'finding' => $comparison->oneOf( 'finding', 'better', 'worse', 'unclear' ),
			'difference' => $comparison->number( 'difference', 1, -1 ),
			'low' => $comparison->number( 'low', 1, -1 ),
			'high' => $comparison->number( 'high', 1, -1 ),
		];
	}

	private static function stratum( JsonFields $stratum ): array {
		return [
			'name' => $stratum->text( 'name', 1024 ),
			'followed' => self::counts( $stratum, 'followed' ),
			'readers' => self::counts( $stratum, 'readers' ),
		];
	}

	/** @return int[] */
	private static function counts( JsonFields $fields, string $name ): array {
		return $fields->list( $name, Trial::POINTS, static fn ( JsonFields $item, string $key ) => $item->int( $key ) );
	}
}
