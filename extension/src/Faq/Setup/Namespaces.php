<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Setup;

use MediaWiki\Config\Config;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Title\NamespaceInfo;
use Wikimedia\ObjectCache\BagOStuff;
use Wikimedia\Rdbms\DBConnectionError;
use Wikimedia\Rdbms\IConnectionProvider;

/**
 * Decides whether the wiki has the FAQ's namespaces. They come with the switch unless they would hide something. The
 * first page in them puts their ids on record, and from then on they stay, whatever the switch says.
 */
class Namespaces {

	private const RECORD = 'faq-namespaces';

	/** @var array<int,string> */
	private array $registered = [];
	private bool $on = false;
	/** @var array<int,string> */
	private array $others = [];

	public function __construct(
		private readonly Config $config,
		private readonly NamespaceInfo $info,
		private readonly Tables $tables,
		private readonly IConnectionProvider $databases,
		private readonly BagOStuff $serverCache
	) {
	}

	/** @param array<int,string> &$namespaces */
	public function addTo( array &$namespaces ): void {
		$this->others = $namespaces;
		$this->on = $this->isWanted() && !$this->findClashes();
		$this->registered = array_diff_key( $this->on ? $this->configured() : $this->kept(), $namespaces );
		$namespaces += $this->registered;
	}

	public function isWanted(): bool {
		return (bool)$this->config->get( 'FootpathFaq' );
	}

	public function isOn(): bool {
		$this->info->getCanonicalNamespaces();
		return $this->on;
	}

	public function exist(): bool {
		$this->info->getCanonicalNamespaces();
		return $this->registered !== [];
	}

	public function isForQuestions( int $namespace ): bool {
		return $this->exist() && ( $this->registered[$namespace] ?? '' ) === 'Question';
	}

	public function isForAnswers( int $namespace ): bool {
		return $this->exist() && ( $this->registered[$namespace] ?? '' ) === 'Answer';
	}

	public function isForContributions( int $namespace ): bool {
		return $this->isForQuestions( $namespace ) || $this->isForAnswers( $namespace );
	}

	/** @return Clash[] What keeps the FAQ off, or would */
	public function clashes(): array {
		$this->info->getCanonicalNamespaces();
		return $this->findClashes();
	}

	public function notePageIn( int $namespace ): void {
		if ( !$this->isOn() || !isset( $this->registered[$namespace] ) || $this->recorded() === $this->registered ) {
			return;
		}
		$record = json_encode( $this->registered );
		$db = $this->databases->getPrimaryDatabase();
		$db->newReplaceQueryBuilder()
			->replaceInto( 'footpath_status' )
			->uniqueIndexFields( 'fps_name' )
			->row( [ 'fps_name' => self::RECORD, 'fps_value' => $record ] )
			->caller( __METHOD__ )->execute();
		$db->onTransactionCommitOrIdle( fn () => $this->cache( $record ), __METHOD__ );
	}

	/** @return Clash[] */
	private function findClashes(): array {
		$wanted = $this->configured();
		$ids = array_keys( $wanted );
		if ( count( $ids ) < 4 || min( $ids ) < 100 || $ids[0] % 2 || $ids[2] % 2 ) {
			return [ new Clash( 'range', '' ) ];
		}
		if ( !$this->tables->exist() ) {
			return [ new Clash( 'tables', '' ) ];
		}
		$finder = new ClashFinder( $this->config, $this->databases );
		$clashes = $finder->inSettings( $wanted, $this->others );
		$recorded = $this->recorded();
		if ( $recorded === $wanted ) {
			return $clashes;
		}
		if ( $recorded && $finder->inUse( array_keys( $recorded ) ) ) {
			$ids = array_keys( $recorded );
			return [ new Clash( 'renumbered', "$ids[0], $ids[2]" ) ];
		}
		return [ ...$clashes, ...$finder->inContent( $wanted ) ];
	}

	/** @return array<int,string> */
	private function configured(): array {
		$questions = (int)$this->config->get( 'FootpathQuestionNamespace' );
		$answers = (int)$this->config->get( 'FootpathAnswerNamespace' );
		return [
			$questions => 'Question',
			$questions + 1 => 'Question_talk',
			$answers => 'Answer',
			$answers + 1 => 'Answer_talk',
		];
	}

	/** @return array<int,string> */
	private function kept(): array {
		try {
			return $this->recorded();
		} catch ( DBConnectionError ) {
			// MediaWiki can still serve its file cache.
			return [];
		}
	}

	/** @return array<int,string> */
	private function recorded(): array {
		$record = $this->serverCache->get( $this->serverCache->makeKey( 'footpath', self::RECORD ) );
		// While the switch is on, another server may make or change the record at any moment.
		if ( $record === false || ( $this->isWanted() && $record !== json_encode( $this->configured() ) ) ) {
			$record = !$this->tables->includeStatus() ? '' : (string)$this->databases->getReplicaDatabase()
				->newSelectQueryBuilder()
				->select( 'fps_value' )
				->from( 'footpath_status' )
				->where( [ 'fps_name' => self::RECORD ] )
				->caller( __METHOD__ )->fetchField();
			$this->cache( $record );
		}
		return $record === '' ? [] : json_decode( $record, true );
	}

	private function cache( string $record ): void {
		$key = $this->serverCache->makeKey( 'footpath', self::RECORD );
		$this->serverCache->set( $key, $record, BagOStuff::TTL_HOUR );
	}
}
