<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath;

use MediaWiki\Config\ConfigException;
use MediaWiki\Config\ServiceOptions;
use MediaWiki\MainConfigNames;

/** The $wgFootpath… settings, typed. docs/extension.md describes each. */
class Settings {

	public const NAMES = [
		MainConfigNames::ContentNamespaces,
		'FootpathForYou',
		'FootpathNamespaces',
		'FootpathOutboxLimit',
		'FootpathPlacement',
		'FootpathPreview',
		'FootpathRecord',
		'FootpathRelated',
		'FootpathRequireConsent',
		'FootpathScores',
		'FootpathSecret',
		'FootpathViewsPerMinute',
	];

	public readonly bool $forYou;
	/** @var int[] */
	public readonly array $namespaces;
	public readonly int $outboxLimit;
	public readonly bool $below;
	public readonly bool $sidebar;
	public readonly bool $preview;
	public readonly bool $record;
	public readonly bool $related;
	public readonly bool $requireConsent;
	public readonly bool $scores;
	public readonly string $secret;
	public readonly int $viewsPerMinute;

	public function __construct( ServiceOptions $options ) {
		$options->assertRequiredOptions( self::NAMES );
		$this->forYou = (bool)$options->get( 'FootpathForYou' );
		$namespaces = $options->get( 'FootpathNamespaces' )
			?? [ NS_MAIN, ...$options->get( MainConfigNames::ContentNamespaces ) ];
		$this->namespaces = array_values( array_unique( array_map( 'intval', (array)$namespaces ) ) );
		$this->outboxLimit = max( 1, (int)$options->get( 'FootpathOutboxLimit' ) );
		[ $this->below, $this->sidebar ] = match ( $options->get( 'FootpathPlacement' ) ) {
			'below' => [ true, false ],
			'sidebar' => [ false, true ],
			'both' => [ true, true ],
			default => throw new ConfigException( "Set \$wgFootpathPlacement to 'below', 'sidebar' or 'both'." ),
		};
		$this->preview = (bool)$options->get( 'FootpathPreview' );
		$this->record = (bool)$options->get( 'FootpathRecord' );
		$this->related = (bool)$options->get( 'FootpathRelated' );
		$this->requireConsent = (bool)$options->get( 'FootpathRequireConsent' );
		$this->scores = (bool)$options->get( 'FootpathScores' );
		$this->secret = (string)$options->get( 'FootpathSecret' );
		$this->viewsPerMinute = (int)$options->get( 'FootpathViewsPerMinute' );
	}

	public function coversNamespace( int $namespace ): bool {
		return in_array( $namespace, $this->namespaces, true );
	}
}
